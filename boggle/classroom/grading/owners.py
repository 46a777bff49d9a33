"""Tell from their paths whose files are whose. Two people who may be different stay apart.

A *copy* is a notebook that holds some of the homework, or one that is too damaged to tell.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

# [name_][LATE_](id | anon_id)_(upload_file | text.html | link.html). A group's name may end in a
# small number, as in lab_2_105_9005_hw.ipynb. A date, as in hw_5_10_2026_ann.ipynb, is no id.
_CANVAS = re.compile(
    r"(?:^|(?<=/))(?P<prefix>(?:(?P<student>[^/]+?(?:_\d\d?)?)_)??(?P<late>LATE_|late_)?"
    r"(?P<id>(?<=_)(?!\d\d?_20\d\d_)[1-9]\d*|anon_[^\W_]{5})"
    r"_(?:(?P<upload>[1-9]\d\d+)_|(?=(?:text|link)\.html$)))(?P<path>.+)"
)
_MOODLE = re.compile(r"([^/]+?)(?:_(\d+))?_assignsubmission_[a-z]+_?/?(.*)")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".html", ".zip", ".rar", ".7z")


class Owner(NamedTuple):
    student: str
    id: str
    path: str  # the student's own name for the file
    upload: int = 0  # Canvas numbers files as they arrive
    late: bool = False


@dataclass
class Listing:
    homework: str  # the name of the instructor's file
    notebooks: Collection[str]
    copies: Collection[str]

    def owners(self, names: list[str], title: str) -> dict[str, Owner]:
        """A file that is nobody's is left out. `title` is the name of the folder of them all."""
        found = _from_canvas(names, self.copies) | _from_moodle(names)
        rest = [name for name in names if name not in found]
        if self._copies("", rest) == [self.homework]:
            return found | {name: Owner(title, "", name) for name in rest}
        places = list(self._places("", rest))
        namesakes = Counter(student for _, student in {place[1:3] for place in places})
        for name, folder, student, path in places:
            in_full = namesakes[student] > 1 or folder + self.homework in self.copies
            found[name] = Owner(folder * in_full + student, "", path)
        return found

    def _copies(self, folder: str, paths: list[str]) -> list[str]:
        return [path for path in paths if folder + path in self.copies]

    def _places(self, folder: str, paths: list[str]) -> Iterator[tuple[str, str, str, str]]:
        """In a folder of several students: each file, and its folder, student and own path."""
        loose, inner = list[str](), defaultdict[str, list[str]](list)
        for path in paths:
            first, _, rest = path.partition("/")
            (inner[first] if rest else loose).append(rest or first)
        copies = {name: self._copies(f"{folder}{name}/", inner[name]) for name in inner}
        alone = [found[0] for found in copies.values() if len(found) == 1]
        folder_each = 2 * len(alone) >= len(self._copies(folder, paths)) > 0
        notebooks = [_stem(path) for path in loose if folder + path in self.notebooks]
        for name, theirs in inner.items():
            here = f"{folder}{name}/"
            drafts = self.homework in alone and self._are_drafts(copies[name])
            named_file = not folder_each and theirs == copies[name] != [self.homework]
            if not name.strip(".") or (len(copies[name]) > 1 and not drafts):
                yield from self._places(here, theirs)
            elif named_file and len(theirs) == 1 and not name.endswith(".zip"):
                yield here + theirs[0], here, _stem(theirs[0].rpartition("/")[2]), theirs[0]
            elif folder_each or any(self._is_work(here + path) for path in theirs):
                yield from ((here + p, folder, name.removesuffix(".zip"), p) for p in theirs)
            else:
                loose += [f"{name}/{path}" for path in theirs]
        for path in loose:
            if _stem(path) in notebooks or self._is_work(folder + path):
                yield folder + path, folder, _stem(path), path
            elif len(notebooks) == 1:
                yield folder + path, folder, notebooks[0], path

    def _are_drafts(self, copies: list[str]) -> bool:
        """Such as hw.ipynb and hw-Copy1.ipynb."""
        return self.homework in copies and all(_stem(self.homework) in path for path in copies)

    def _is_work(self, name: str) -> bool:
        return name in self.notebooks or name.lower().endswith(_DOCUMENTS)


def _stem(name: str) -> str:
    return (name.rpartition(".")[0] or name).removesuffix(".ipynb")


def _from_moodle(names: list[str]) -> dict[str, Owner]:
    matches = filter(None, map(_MOODLE.search, names))
    return {m.string: Owner(m[1], m[2] or "", m[3]) for m in matches}


def _from_canvas(names: list[str], copies: Collection[str]) -> dict[str, Owner]:
    """A name may only look like Canvas's, as do hw_1_4071_ann.ipynb and hw_1_5932_bob.ipynb."""
    matches = list(filter(None, map(_CANVAS.search, names)))
    uploads, titles = defaultdict(set), defaultdict(set)
    for m in matches:
        place = m.string[: m.start()], m["path"].partition("/")[0]
        uploads[m["prefix"]].add(place)
        if m.string in copies:
            titles[m["student"], m["id"]].add((place[0], re.sub(r"-\d+\.", ".", place[1])))
    owners = {}
    for m in matches:
        # No upload's number is used twice, and one person sends the homework under few names.
        most = 3 if len(m["id"]) > 2 else 1
        if len(uploads[m["prefix"]]) == 1 and len(titles[m["student"], m["id"]]) <= most:
            who = m["student"] or m["id"], m["id"].removeprefix("anon_")
            owners[m.string] = Owner(*who, m["path"], int(m["upload"] or 0), bool(m["late"]))
    return owners
