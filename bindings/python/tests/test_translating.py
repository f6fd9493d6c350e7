"""Mining and translating give what the command gives."""

import pickle
from pathlib import Path
from typing import Any

import pytest
from conftest import DATA, PHOTOS, command, command_rows, file_rows

import geolect
from geolect import TagTranslator

NAMES = DATA / "names.csv"


def test_tags_may_be_lists(mined: Path) -> None:
    photos = [row | {"tags": row["tags"].split("|")} for row in file_rows(PHOTOS)]
    names = geolect.mine(photos, hierarchy=file_rows(DATA / "hierarchy.csv"))
    assert pickle.loads(pickle.dumps(names)).to_bytes() == mined.read_bytes()


def test_a_gazetteer_wins_over_the_photos() -> None:
    known = {"name": ["女王頭"], "lang": ["en"], "translation": ["Her Majesty"]}
    answer = geolect.mine(PHOTOS, gazetteer=known).translate("女王頭", to="en")
    assert (answer.translation, answer.source) == ("Her Majesty", "gazetteer")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"sources": ["composed"], "from_": "yue"}, "--sources=composed --from=yue"),
        ({"min_confidence": 1}, "--min-confidence=1"),
        *(({"method": method}, f"--method={method}") for method in ("paper", "fb", "sb")),
    ],
)
def test_rows_are_the_commands(
    names: TagTranslator, mined: Path, options: dict[str, Any], flags: str
) -> None:
    expected = command_rows("translate", mined, NAMES, "--to=en", *flags.split())
    assert names.translate(file_rows(NAMES), to="en", **options) == expected
    assert names.translate(NAMES, to="en", **options).to_pylist() == expected


def test_each_name_of_a_list_gets_an_answer(names: TagTranslator) -> None:
    answers = names.translate([None, "十分車站", "", float("nan"), "name"], to="en")
    assert [answer.translation for answer in answers] == [None, "Shifen Station", None, None, None]
    assert [bool(answer) for answer in answers] == [False, True, False, False, False]
    assert names.translate([], to="en") == []


def test_the_world_needs_no_photos() -> None:
    world = pickle.loads(pickle.dumps(TagTranslator.world()))
    assert world.translate("Москва", to="en").translation == "Moscow"
    assert repr(world).startswith("<TagTranslator.world() ")


def test_confident_pairs_are_listed_and_cut_down(names: TagTranslator, mined: Path) -> None:
    expected = command_rows("translate", mined, "--to=en", "--all")
    assert names.confident_pairs("en").to_pylist() == expected
    small = command("mine", PHOTOS, "--hierarchy", DATA / "hierarchy.csv", "--to=en", "-o", "-")
    assert names.cut_down("en").to_bytes() == small


def test_a_gazetteer_needs_no_photos() -> None:
    known = {"name": ["Ямбол"], "lang": ["en"], "translation": ["Jambol"]}
    answer = TagTranslator.world().translate("Ямбол", to="en", gazetteer=known)
    assert (answer.translation, answer.source) == ("Jambol", "gazetteer")


def test_a_map_is_measured_by_its_own_names() -> None:
    places = {"name": ["Ямбол", "Враца"], "name:en": ["Yambol", "Vratsa"]}
    assert TagTranslator.world().evaluate(places, to="en", from_="bg")["answerable"] == 1


def test_photos_without_an_author_are_one_persons_unless_anonymous() -> None:
    photos = {"tags": ["愛河|Love River", "愛河|night"]}
    assert geolect.mine(photos).info()["owners"] == 1
    assert geolect.mine(photos, anonymous=True).info()["owners"] == 2
