from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.job.notes import note
from ...common.batch.storage.paths import whole
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.output import check_rejects
from ...common.batch.tables.writers.excel_limits import check_row_count
from ...common.batch.tables.writers.publish import further_output
from .analysis import Analysis, analyse
from .document import Page
from .songs import read_songs, score_tables
from .spec import ReportSpec
from .tables import wanted_tables
from .texts.reading import Reader, read_texts
from .texts.vocabulary import Vocabularies
from .threads import Threads
from .trends import tell_trends

_TOO_FEW_WORDS = "No artist has the {0} words that --vocabulary asks for. The most is {1}."


def write_report(spec: ReportSpec, part: Json, context: Context) -> Counts:
    sources = [Source(*fields) for fields in part["sources"]]
    out = spec.out or f"{context.run_folder}/report.html"
    # No output is put in place until all of them are written.
    with TemporaryDirectory(prefix="versemill-") as folder, ExitStack() as drafts:
        threads = drafts.enter_context(Threads())
        songs = read_songs(spec, sources, context, Path(folder), threads)
        count, rejected = len(songs.frame), sum(map(len, songs.unreadable))
        check_rejects(spec, context, count + rejected, rejected, iter(songs.unreadable))
        check_row_count(spec.songs, count)
        context.report("comparing songs")
        analysis = analyse(songs, spec)
        if spec.adjust or spec.trends:
            named = dict(islice(analysis.measures.items(), len(spec.features()) or 1))
            tell_trends(analysis.trends, named, analysis.summaries["year"].held)
        page = _page_with_texts(analysis, spec, sources, context, threads)
        for place, table in wanted_tables(analysis, spec):
            drafts.enter_context(further_output(place, table))
        with drafts.enter_context(whole(out)).open("wb") as file:
            file.writelines(page.pieces(spec, sources))
        for source in sources:
            source.check_unchanged()
        context.check_cancelled()
    context.report("")
    return Counts(count, rejected, {"out": out})


def _page_with_texts(
    analysis: Analysis, spec: ReportSpec, sources: list[Source], context: Context, threads: Threads
) -> Page:
    """Also adds the columns of `--vocabulary` to the artists' cells."""
    songs, artists, page = analysis.songs, analysis.summaries["artist"], Page(analysis, threads)
    readers: list[Reader] = [page.lyrics, page.terms] * songs.has_lyrics()
    if spec.vocabulary:
        readers.append(vocabularies := Vocabularies(artists, spec.vocabulary, songs.folder))
    if readers:
        read_texts(score_tables(spec, sources, context), songs, readers, context)
        threads.finish()
    if spec.vocabulary:
        cells = artists.cells.join(vocabularies.columns())
        analysis.summaries["artist"] = artists._replace(cells=cells)
        if cells.vocabulary.isna().all():
            most = int(cells.pooled_words.to_numpy().max(initial=0))
            note(_TOO_FEW_WORDS, "", spec.vocabulary, most)
    return page
