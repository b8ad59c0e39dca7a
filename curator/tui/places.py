"""The tabs, and which of them shows each source of knowledge."""

TABS = (
    *("Overview", "Inbox", "Instructions", "Learnings"),
    *("Fleet", "Catalogs", "Wiki", "Graph", "History"),
)
"""Each is `screens/<name>/tab.py`'s `<Name>Tab`, imported when it is first shown."""

TAB_OF_SOURCE = {
    "rules": "Instructions",
    "skills": "Instructions",
    "learnings": "Learnings",
    "members": "Fleet",
    "fleet": "Fleet",
    "catalogs": "Catalogs",
    "wiki": "Wiki",
    "graph": "Graph",
}
