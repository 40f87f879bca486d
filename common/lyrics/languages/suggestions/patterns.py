"""Everyday phrases of languages without counts of word pairs. The lists are model-written."""

from collections.abc import Iterable, Mapping

_RARER = 1.5  # than its rarer word, in Zipf units
_RAREST_VERB = 3.5
# Any word before a `+` goes with any word after it. VERB is any common infinitive.
_PATTERNS = {
    "es": """
        sin para al quiero puedo + VERB;
        mi tu + amor vida alma voz piel boca cama casa cara nombre cuerpo mirada sonrisa camino
        destino dolor calor canción corazón pasión razón verdad mundo sueño suerte cielo sangre
        pecho mano madre hermano historia memoria recuerdo ventana puerta tierra gente manera;
        la una + noche luna calle tarde mañana pena lluvia guerra fiesta estrella rosa flor luz vez;
        el un + día sol mar viento tiempo fuego río beso momento lugar adiós silencio favor;
        te me lo + quiere ama mira llama espera busca sigue mata deja dice lleva pide tiene toca;
        te lo + quiero amo miro llamo espero busco sigo dejo digo llevo pido tengo juro siento veo;
        sin por para de en + ti mí él ella nada nadie todo siempre eso;
        no ya + sé puedo quiero hay está vuelvas importa queda tengo voy fue
    """,
    "fr": """
        sans pour + VERB;
        mon ton + amour cœur corps nom âme ami amie histoire regard sourire visage chemin destin
        rêve pays père frère lit sang avenir enfance étoile ombre image espoir désir silence;
        ma ta la + vie main peau voix nuit peine route rue ville tête mère sœur porte chance place
        maison chanson douleur raison prière colère lumière folie mémoire bouche flamme;
        mes tes les + yeux bras mains mots pas jours nuits rêves larmes lèvres cheveux amis pensées;
        le un + jour soir matin temps vent ciel soleil monde feu bonheur hasard voyage baiser;
        sans pour avec chez comme vers + toi moi lui elle nous vous eux;
        je tu + sais vois crois veux peux dis pars viens vis ris dors attends comprends mens;
        trop si + tard tôt loin fort beau belle seul peu bien mal lourd grand
    """,
    "de": """
        zu + sein tun gehen sehen stehen leben geben lieben bleiben schreiben reden sagen fragen
        tragen machen lachen weinen singen fliegen siegen liegen finden halten fallen träumen hören
        spüren fühlen denken schenken kämpfen warten schweigen zeigen sterben brennen rennen wissen
        küssen lassen hassen tanzen suchen teilen heilen verlieren verstehen vergessen;
        bin hab will kann muss weiß seh geh steh sag find denk brauch lieb war bleib komm + ich;
        bist hast willst kannst musst weißt siehst gehst sagst denkst brauchst bleibst + du;
        ist hat gibt geht war kann will tut macht sagt weiß bleibt kommt steht fällt + es er sie;
        lieb brauch seh hör halt will kenn such find lass frag küss vergiss + dich mich ihn es sie;
        mit bei zu von nach vor in + mir dir ihm ihr uns; für ohne an um auf gegen + mich dich uns;
        mein dein kein ein + herz leben traum weg blick wort lied kind freund glück ziel gesicht
        gefühl licht land haus tag schmerz name bild spiel stern;
        meine deine keine die + liebe hand welt zeit seele stimme nacht stadt haut angst frage;
        so zu nicht + weit spät sehr viel schön kalt gut lang nah schwer leicht frei laut tief
    """,
    "ru": """
        не + VERB;
        не я + знаю верю помню вижу слышу могу хочу люблю буду жду иду пою скажу забуду вернусь;
        где кто как что это только если + ты я мы он она они вы;
        так как где кто что ты я мы он + же ли бы;
        для без у от из + меня тебя нас вас него неё них; со за передо + мной; с за перед + тобой;
        мой твой + дом друг путь мир город голос взгляд сон день свет брат ангел след ответ;
        моя твоя + любовь жизнь душа рука судьба земля мечта звезда вина печаль боль песня весна;
        мои твои + глаза руки слова губы мысли друзья мечты сны слёзы дни;
        до без для от + конца утра любви огня тебя войны весны зари света дома неба боли сна;
        в + ночи тиши душе огне глазах руках небе сердце окне пути темноте тишине
    """,
    "cs": """
        chci musím můžu budu + být žít jít mít spát stát hrát dát znát psát snít pít říct zpívat;
        mám znám vidím slyším miluju hledám chci + tě ji ho vás je to;
        pro na o za + tebe mě nás vás něj ni; s před za + tebou ním ní námi vámi;
        bez od u + tebe nás;
        můj tvůj ten + svět sen den dům hlas život stín čas osud dech kraj smích pláč přítel;
        moje tvoje ta + láska duše ruka tvář cesta píseň noc krása vina hvězda holka;
        v + noci srdci očích dlaních trávě tichu dešti hlavě nebi zemi dálce;
        do + rána noci tmy nebe dálky očí světa konce tváře; tak moc jen + rád sám dál blízko málo
    """,
}
# An infinitive's ending, and another that the same stem must be found with.
_INFINITIVES = {
    "es": {"ar": "ando", "er": "iendo", "ir": "iendo"},
    "fr": {"er": "ait", "ir": "issent", "dre": "dait"},
    "ru": {"ать": "ал", "ить": "ил", "еть": "ел", "ять": "ял"},
}


def phrases_by_pattern(code: str, words: Mapping[str, float]) -> dict[str, float]:
    def listed(text: str) -> Iterable[str]:
        return _verbs(code, words) if text.strip() == "VERB" else words.keys() & text.split()

    sides = (pattern.split("+") for pattern in _PATTERNS.get(code, "").split(";") if pattern)
    pairs = [(listed(firsts), listed(lasts)) for firsts, lasts in sides]
    return {
        f"{first} {last}": min(words[first], words[last]) - _RARER
        for firsts, lasts in pairs
        for first in firsts
        for last in lasts
    }


def _verbs(code: str, words: Mapping[str, float]) -> list[str]:
    return [
        word
        for ending, other in _INFINITIVES[code].items()
        for word, zipf in words.items()
        if zipf >= _RAREST_VERB and word.endswith(ending) and word[: -len(ending)] + other in words
    ]
