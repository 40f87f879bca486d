"""Closed word classes, and words that ISLEX lacks or lists with a misleading sound."""

from ...text.lazy import lazy

FUNCTION_WORDS = frozenset(
    """
    a an the this that these those some any no every each either neither all both such another i me
    my mine myself you your yours yourself yourselves he him his himself she her hers herself it its
    itself we us our ours ourselves they them their theirs themselves thou thee thy thine ye ya yo u
    ur em y'all yall dem dat dis da tha who whom whose which what where when why how whoever
    whatever whichever there someone somebody something anyone anybody anything everyone everybody
    everything nobody nothing and or but nor so yet if as than because cause cuz coz cos though
    although while whether unless since until till til n of to in on at by for from with wit without
    within into onto upon about bout above across after against along among around before behind
    below beneath beside between beyond during except off out outta over through thru toward towards
    under up down am is are was were be been being do does did have has had having hath doth tis
    twas will would shall should can could may might must cannot not gonna gon wanna gotta finna
    tryna ain't aint don't dont doesn't didn't can't cant won't wouldn't couldn't shouldn't mustn't
    isn't aren't wasn't weren't haven't hasn't hadn't woulda coulda shoulda i'm im i've i'll i'd
    i'ma i'mma imma you're you've you'll you'd he's he'll he'd she's she'll she'd it's it'll it'd
    we're we've we'll we'd they're they've they'll they'd that's thats that'll there's there'll
    what's who's where's how's let's would've could've should've must've
    """.split()
)

# Sung in every language, and no content words in any.
VOCABLES = frozenset(
    """
    oh ooh oo o ah aah ahh ohh uh huh um hm hmm mm mmm mhm eh ay aye ayy ey hey ha haha hah hee heh
    hoo whoa woah wo woo whoo ow yeah yea yeh yah yuh yay la na nah ba pa doo dum sha aw aww ooo
    oooh ohhh woh whoah wah wooh ahem ugh umm unh er erm hahaha lala lalala nanana shoo wop doop
    doobie dooby shooby bop bap dah dee fa tra ra rah skrrt skrt brr grr ayo yeahh eyy oi oy ehh uhh
    mh mmh mmhmm
    """.split()
)
# Words in their own right, but for where they stand among vocables.
CHANTED = frozenset(
    """
    no be da de di do du ho ma ta ya ye e a i boom bam bom bum ding dong ling lang ooga diddy wa we
    wee whee bee boo bo dit dat doh dop hi lay le li lo loo lu nee ne ni pum rum sh ti yi yo
    """.split()
)
# What a word that is nothing but vocables is made of: `nanana`, `ohwhoa`, `shoobedoo`.
SCAT = lazy(
    r"(?:[lnbdhw]a+h?|sha|(?:d|w|h|sh)oo+(?:b[ei]e?|by|p)?|wh?o+a*h?|o+h|a+h|u+h|huh|ye+a*h|h?ey|ay"
    r"|dee|dum|[bw]op){2,12}|[hm]*mh*|m+h+m+"
)
# ISLEX gives these words a second stressed vowel, and so do speakers.
TWO_VOWELS = frozenset(
    """
    what data either neither lives status route routes routing router routers row rows tear tears
    tearing bow bows bowed bowing bass winds winding wounds sow sows dove polish aunts auntie tomato
    tomatoes leisure vase roof roofs hoof oops whoops via era yours tours ours moore progress lever
    pasta plaza pajamas leapt envoy wanting zebra syrup reads leads re de eh slough lawyer lawyers
    sawyer boogie sundae primer gala falcon ration quay shone dived bade forbade
    """.split()
)

OPENERS = frozenset(
    """
    and but so or cause cuz because if when while where what why how now then oh yeah well i i'm im
    i'll i've i'd you're you'll he she he's she's we we're we'll they they're it's there's that's
    don't ain't let let's just
    """.split()
)

NEGATIONS = frozenset(
    """
    no not never none nothing nobody neither nor without cannot ain't aint don't dont doesn't didn't
    can't cant won't wouldn't couldn't shouldn't isn't aren't wasn't weren't haven't hasn't hadn't
    """.split()
)

# Each replaces ISLEX's entries. The usual pronunciation comes first.
PRONUNCIATIONS = {
    word: variants.split("/")
    for word, _, variants in (
        entry.strip().partition(" ")
        for entry in """
    a AH0/EY1, the DH AH0/DH IY1, to T UW1/T AH0, be B IY1, he HH IY1, me M IY1, my M AY1, do D UW1,
    an AE1 N, as AE1 Z, us AH1 S, am AE1 M, up AH1 P, of AH1 V, was W AH1 Z/W AA1 Z, one W AH1 N,
    won W AH1 N, does D AH1 Z, goes G OW1 Z, said S EH1 D, says S EH1 Z, just JH AH1 S T,
    good G UH1 D, for F AO1 R, from F R AH1 M, your Y AO1 R/Y UH1 R, you're Y UH1 R/Y AO1 R,
    our AW1 R/AW1 ER0/AA1 R, we're W IH1 R, into IH2 N T UW1/IH1 N T AH0, man M AE1 N, nice N AY1 S,
    die D AY1, lie L AY1, none N AH1 N, home HH OW1 M, sin S IH1 N, split S P L IH1 T, will W IH1 L,
    last L AE1 S T, okay OW2 K EY1,
    job JH AA1 B, live L IH1 V/L AY1 V, lead L IY1 D/L EH1 D, read R IY1 D/R EH1 D, real R IY1 L,
    really R IH1 L IY0/R IY1 L IY0, every EH1 V R IY0/EH1 V ER0 IY0, new N UW1,
    again AH0 G EH1 N/AH0 G EY1 N, been B IH1 N/B IY1 N/B EH1 N, lower L OW1 ER0, tv T IY2 V IY1,
    fire F AY1 ER0/F AY1 R, wind W IH1 N D/W AY1 N D, reading R IY1 D IH0 NG, yeah Y EH1/Y AE1,
    cause K AH1 Z/K AO1 Z, because B IH0 K AH1 Z/B IH0 K AO1 Z, cuz K AH1 Z, coz K AH1 Z,
    cos K AH1 Z, gonna G AH1 N AH0/G AA1 N AH0, gon G AO1 N/G OW1 N, ya Y AH0/Y AA1, em AH0 M/EH1 M,
    n AH0 N/EH1 N, da D AH0/D AA1, tha DH AH0, dem D EH1 M, dat D AE1 T, ol OW1 L, lil L IH1 L,
    fo F OW1, mo M OW1, ur Y AO1 R, luv L AH1 V, wuz W AH1 Z, im AY1 M/IH0 M, ive AY1 V,
    imma AY1 M AH0, i'ma AY1 M AH0, i'mma AY1 M AH0, tryna T R AY1 N AH0, finna F IH1 N AH0,
    outta AW1 T AH0, shoulda SH UH1 D AH0, woulda W UH1 D AH0, coulda K UH1 D AH0,
    whatcha W AH1 CH AH0, gotcha G AA1 CH AH0, getcha G EH1 CH AH0, betcha B EH1 CH AH0,
    hella HH EH1 L AH0, inna IH1 N AH0, aight AY1 T, thang TH AE1 NG, homie HH OW1 M IY0,
    shawty SH AO1 T IY0, dawg D AO1 G, nigga N IH1 G AH0, dj D IY1 JH EY2,
    motherfucker M AH1 DH ER0 F AH2 K ER0, mic M AY1 K, mc EH2 M S IY1, ok OW2 K EY1, ay EY1/AY1,
    aye EY1/AY1, ayy EY1, ey EY1, woah W OW1, whoo W UW1, oo UW1, aah AA1, yuh Y AH1, nuh N AH1,
    mm AH0 M, mmm AH0 M, hm HH AH0 M, hmm HH AH0 M, haha HH AA2 HH AA1, doesn't D AH1 Z AH0 N T,
    wasn't W AH1 Z AH0 N T, isn't IH1 Z AH0 N T, lion L AY1 AH0 N, didn't D IH1 D AH0 N T,
    realize R IY1 AH0 L AY2 Z, realized R IY1 AH0 L AY2 Z D, texas T EH1 K S AH0 S,
    piano P IY0 AE1 N OW0, usa Y UW2 EH2 S EY1, amen EY2 M EH1 N, o'er AO1 R, e'er EH1 R,
    ne'er N EH1 R, e'en IY1 N, ta'en T EY1 N, whate'er W AH2 T EH1 R, where'er W EH2 R EH1 R,
    whene'er W EH2 N EH1 R, tis T IH1 Z, twas T W AH1 Z, october AA0 K T OW1 B ER0,
    february F EH1 B Y UW0 EH2 R IY0, google G UW1 G AH0 L, months M AH1 N TH S,
    minute M IH1 N AH0 T/M AY0 N UW1 T, anywhere EH1 N IY0 W EH2 R, everywhere EH1 V R IY0 W EH2 R,
    hundred HH AH1 N D R AH0 D/HH AH1 N ER0 D, clothes K L OW1 Z/K L OW1 DH Z,
    orange AO1 R AH0 N JH/AA1 R AH0 N JH, concert K AA1 N S ER0 T, use Y UW1 Z/Y UW1 S,
    present P R EH1 Z AH0 N T/P R IH0 Z EH1 N T, project P R AA1 JH EH0 K T/P R AH0 JH EH1 K T,
    projects P R AA1 JH EH0 K T S, object AA1 B JH EH0 K T/AH0 B JH EH1 K T,
    lived L IH1 V D, putting P UH1 T IH0 NG, losers L UW1 Z ER0 Z, sons S AH1 N Z, ye Y IY1,
    caller K AO1 L ER0, hinder HH IH1 N D ER0, cuckoo K UW1 K UW2, mono M AA1 N OW0, hon HH AH1 N,
    wound W UW1 N D/W AW1 N D, aunt AE1 N T/AA1 N T, sloth S L AO1 TH, chanel SH AH0 N EH1 L,
    werewolf W EH1 R W UH2 L F, reagan R EY1 G AH0 N, cairo K AY1 R OW0, query K W IH1 R IY0,
    anime AE1 N AH0 M EY2, ate EY1 T,
    kinda K AY1 N D AH0, were W ER1
    """.split(",")
    )
}

LETTER_NAMES = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        """
    EY1, B IY1, S IY1, D IY1, IY1, EH1 F, JH IY1, EY1 CH, AY1, JH EY1, K EY1, EH1 L, EH1 M, EH1 N,
    OW1, P IY1, K Y UW1, AA1 R, EH1 S, T IY1, Y UW1, V IY1, D AH1 B AH0 L Y UW0, EH1 K S, W AY1,
    Z IY1
    """.split(","),
        strict=True,
    )
)
