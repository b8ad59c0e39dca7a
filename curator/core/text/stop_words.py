"""Words that say nothing about a subject.

A large base finds these by itself, as they are in every document. One of three documents cannot.
"""

_BY_LANGUAGE = {
    "en": """a about above across actually after again against all almost along already also
        although always am among an and another any anything anyway are aren around as at away
        back be became because become becomes been before behind being below besides between both
        but by came can cannot come comes could couldn did didn do does doesn doing don done down
        during each either else enough etc even ever every everything few for from further get
        gets getting give gives go goes going gone got had hadn has hasn have haven having he her
        here him his how however i if in instead into is isn it its itself just keep keeps kept
        least less let lets like ll look looked looks made make makes making many may me might
        more most much must my need needed needs neither never no nobody none nor not nothing now
        of off often on once one only onto or other others our ours out over own per please put
        quite rather re really said same say says see seem seemed seems seen several shall she
        should shouldn simply since so some somebody someone something still such take takes than
        that the their them themselves then there these they thing things this those though three
        through to too took turned twice two under unless until up upon us use used uses using ve
        very via want was wasn way we well went were weren what whatever when whenever where
        whether which while who whole whose why will with within without won would wouldn yes yet
        you your""",
    "de": """aber auch auf aus bei das dass dem den der des diese ein eine einem einen einer es fur
        haben hat im ist mit nach nicht noch nur oder sich sie sind uber und vom von vor weil wenn
        werden wie wir wird wurde zu zum zur""",
    "es": """al como con cuando de del el en era esta este fue la las lo los mas para pero por
        porque que se sin sobre su un una""",
    "fr": """au aux avec ce ces cette dans du elle est et etait il le les mais ne nous ou par pas
        pour qui sont sur une""",
    "pt": "ao da dos em foi mais na nao nos os ser um uma",
    "ru": """без был была были было в все для до если же за и из или к как когда мы на не но о он
        она они от по после при с так то у что чтобы это""",
}

STOP_WORDS = frozenset(word for words in _BY_LANGUAGE.values() for word in words.split())
