"""Borrowed stems that are not read as Czech spells them, as rules that respell them."""

# The `I` of these stems leaves its `d`, `t` or `n` hard. Each is a pattern, whose part
# before the `I` must have a fixed length.
_HARD_STEMS = """
    ^dI[sgp] ^dIkt ^dIle[mt] ^dImen ^dIr[ei][gk] ^dIfer ^dIvi[zd] ^dInos ^dIxi tradI[cč] ^edI[cčt]
    expedI kondI[cč] kandId ordIn kardIn ferdIn ^medI[ct] radIk ^indI[cčkgrsv] kredI audI verdI
    [^ěi]dIck[ýáéyoe] metodI parodI melodI predIk syndI sadIs nudIs dIng dIsm ^tIp ^tItu ^tItan
    ^tIbet ^tInkt ^antI ^multI ^intI ^optI ^ultI tIng tIsm tIz[aáuo][cčtvj] tIck[ýáéyoe] tIčt
    [aeinsku]tIk litI[cč] kritI[cčz] ematIc aktIc istIce$ [aiknp]tIv motIv festIv instIt substI
    ^prostItu restIt konstI kvantI identI[tfc] ^entIt apetI petIc ^martIn ^putIn ^kristIn valentIn
    argentIn palestIn augustIn ^latIn ^rutIn nikotIn kontIn ^sentI ^platIn želatIn destIn certIf
    investI justI prestI textI sortIm legitI vertIk centI[ml] kompatI stImul stIpend ^partIz ventIl
    erotI exotI gotI[kc] narkotI biotI ^etI[ck] ^unI[vfc] ^unIk[áu][tm][nuy] ^unIkát$ ^minI adminI
    ^nIkot ^nIkol[aeuá] ^nIrv technI mechanI organI klinI ironI tronI harmonI chronI botanI ^panIk
    ^kronI fonI[ck] komunI ^tonI ^cynI satanI titanI ^sonI nIsm nIz[aáuo][cčtvj] [aiou]nIst
    ^[tpd]enIs ^manI[pfk] ^anIm ^monI[kt] definI veronI dominI[kc] ^sanIt ^vanIl ^inIc ^munIc ^imunI
    nIng ^nInj trénI ^bikinI hygienI británI [dn]I[aáeéoóuií] [^eěo]tI[aáeéoóuií] [^r]otI[aáeéoóuií]
"""
_NATIVE = "(?<!proti)(?<!šesti)(?<!^stati(?=s[ií]c))"
_ALTERNATIVES = "|".join(
    f"(?<={before}i){after}"
    for before, _, after in (stem.rpartition("I") for stem in _HARD_STEMS.split())
)
HARD_I = (f"i(?<=[dtn]i){_NATIVE}(?=(?:{_ALTERNATIVES}))", "y")

# English and other stems that take Czech endings, and so are not found as English words.
_FOREIGN_STEMS = """
    rock:rok punk:pank funk(?=y|ov|em):fank jazz:džez blues:blús rap(?=er|ov|uj|u$|em$|$):rep
    beat(?!r|a$|ou$):bít track:trek hack:hek cool:kúl show:šou mail:mejl email:ímejl
    gang(?=st):geng deal:dýl fake:fejk hater:hejtr joint:džojnt jeans:džíns whisk[ey]y?:visky
    pizz:pic country:kántry online:onlajn design:dyzajn facebook:fejsbuk business:byznys
    cash(?!m):keš cola$:kola col(?=[uy]$|ou$):kol cabri:kabri casin:kasin tequil:tekil
    puzzle:pucle selfie:selfí iphon:ajfoun
"""
RESPELLED = [
    (f"^{written}", said) for written, said in (pair.split(":") for pair in _FOREIGN_STEMS.split())
]
