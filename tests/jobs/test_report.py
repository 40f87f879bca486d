import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from scipy import stats

from harness import sample_songs
from versemill import Client, InputError

MARKUP = "</script><img src=x onerror=console.error(1)><!-- $data"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, songs = tmp_path_factory.mktemp("report"), pd.DataFrame(sample_songs())
    first = songs.iloc[0].to_dict()
    extra = [
        first | {"id": "copy", "title": "Another Name"},
        first
        | {"id": "live", "title": "Ledger Lines (Live)", "lyrics": first["lyrics"] + "\nthanks"},
        first | {"id": "short", "title": "Short", "lyrics": "cat hat\nbat mat"},
        first | {"id": "loop", "title": "Loop", "lyrics": "night light\n" * 60},
        songs.iloc[1].to_dict() | {"id": "x", "artist": f"={MARKUP}", "title": MARKUP},
    ]
    extra[-1]["lyrics"] += f"\n{MARKUP}"
    pd.concat([songs, pd.DataFrame(extra)]).to_csv(folder / "songs.csv", index=False)
    with (folder / "songs.csv").open("a") as file:
        file.write("far,too,many,fields,in,this,row,here\n")
    client, scores = Client(folder / "store", broker=""), folder / "scores.csv"
    client.submit("score", catalog=folder / "songs.csv", detail=True, out=scores).wait()
    outputs = {"out": folder / "report.html", "artists": folder / "artists.csv"}
    client.submit("report", scores=scores, **outputs).wait()
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)


@pytest.fixture
def opened(browser):
    """Opens a report, which must then log nothing and fetch nothing."""
    page, events = browser.new_page(), []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error))
    page.on("request", lambda request: request.url.endswith(".html") or events.append(request.url))

    def opened(path, width=1280):
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(path.as_uri())
        page.wait_for_selector("#scatter svg")
        return page

    yield opened
    page.close()
    assert not events


def column(page, table, number):
    return page.locator(f"{table} td:nth-child({number})").all_inner_texts()


def test_rankings_and_what_is_left_out(opened, folder):
    page = opened(folder / "report.html")
    titles = column(page, "#top-songs", 2)
    assert "Ledger Lines" in titles
    assert not {"Another Name", "Ledger Lines (Live)", "Short", "Loop"} & set(titles)
    page.click("text=Sophistication")
    values = list(map(float, column(page, "#top-songs", 4)))
    assert values == sorted(values, reverse=True) and column(page, "#top-songs", 2) != titles
    assert "fields" in page.inner_text("#rejected")
    assert "instrumental" in page.inner_text("#notes")
    assert page.locator("#years svg.main-svg").count() >= 4


def test_search_sorting_and_lyrics_on_a_phone(opened, folder):
    page = opened(folder / "report.html", width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.click("#songs th >> text=Words")
    words = [int(cell) for cell in column(page, "#songs", 5) if cell]
    assert words == sorted(words, reverse=True)
    page.fill("#search", "dernier metro")
    assert column(page, "#songs", 1) == ["Dernier Métro"]

    page.fill("#search", "onerror")
    page.click("#songs td button")
    assert page.inner_text("#song-title") == f"={MARKUP} – {MARKUP}"
    assert MARKUP in page.inner_text("#lyrics")
    assert page.locator("#lyrics mark").count() > 10
    assert page.locator("img").count() == 0


def test_artists_carry_students_interval(folder):
    artists = pd.read_csv(folder / "artists.csv").set_index("artist")
    own = pd.read_csv(folder / "scores.csv").query("artist == 'Harbor Mice'").rhyme_density
    wanted = stats.ttest_1samp(own, 0).confidence_interval()
    row = artists.loc["Harbor Mice"]
    assert [row.rhyme_density_low, row.rhyme_density_high] == pytest.approx(np.clip(wanted, 0, 1))
    assert not artists.ranked[f"'={MARKUP}"]


def test_a_large_report_stays_small_and_says_so(opened, folder, tmp_path):
    scores = pd.read_csv(folder / "scores.csv").drop(
        columns=["text_lines", "tokens", "rhyme_links"]
    )
    many = scores.sample(45_000, replace=True, random_state=0, ignore_index=True)
    many = many.assign(
        id=many.index, title=many.index.map("{} ".format) + "歌" * 300, mtld=many.index
    )
    Client().submit("report", scores=many, out=tmp_path / "large.html").wait()
    assert (tmp_path / "large.html").stat().st_size < 20e6
    assert "songs are not listed" in opened(tmp_path / "large.html").inner_text("#songs-note")


def test_scores_with_nothing_to_rank(opened, folder, tmp_path):
    scores, out = folder / "scores.csv", tmp_path / "none.html"
    Client().submit("report", scores=scores, where={"title": "Procession"}, out=out).wait()
    assert "No song has this figure" in opened(out).inner_text("#top-songs")


def test_wrong_input(folder):
    with pytest.raises(InputError, match=r"end OUT in \.html"):
        Client().submit("report", scores=folder / "scores.csv", out=folder / "report.csv")
    with pytest.raises(InputError, match="would replace the input"):
        Client().submit("report", scores=folder / "scores.csv", artists=folder / "scores.csv")
    with pytest.raises(InputError, match="no 'words' column"):
        Client().submit("report", scores=folder / "songs.csv")
