import contextlib
import io
import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from PIL import Image

from symspot import Error, archive
from symspot.archive import indexing
from symspot.steps import drain


def alter(index, statement):
    with contextlib.closing(sqlite3.connect(index)) as db, db:
        return db.execute(statement).fetchall()


def test_a_second_run_reads_only_what_changed_and_forgets_what_is_gone(folder, indexed, plan, valves):
    assert archive.index(folder, indexed).read == 0
    (folder / "a/plan-3.svg").unlink()
    (folder / "a/plan-4.svg").write_text(plan(4))
    (folder / "new.svg").write_text(plan(3))
    report = archive.index(folder, indexed)
    assert (report.read, report.forgotten, report.sheets) == (2, 1, 30)
    assert valves(indexed) == {"a/plan-4.svg": 4, "new.svg": 3, "b/plan-16.svg": 5, "b/plan-28.svg": 1}


def test_unreadable_files_are_reported_by_every_run_and_search(folder, out, valve):
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    (folder / "link.svg").symlink_to("nowhere")
    (folder / "notes.txt").write_text("not a drawing")
    (folder / "._plan.svg").write_text("a resource fork")
    for _ in range(2):
        report = archive.index(folder, out)
        assert (sorted(report.problems), report.sheets) == (["broken.pdf", "link.svg"], 30)
    assert "broken.pdf" in archive.search(out, valve).problems


def test_every_page_of_a_set_is_a_sheet(folder, out):
    pages = io.BytesIO()
    Image.new("1", (50, 50), 1).save(pages, "TIFF", save_all=True, append_images=[Image.new("1", (50, 50), 1)] * 2)
    (folder / "SET.TIF").write_bytes(pages.getvalue())
    report = archive.index(folder, out)
    assert (report.files, report.sheets, report.problems) == (31, 33, {})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_in_an_old_encoding_is_kept(folder, out, plan, valves):
    name = os.fsdecode(b"fa\xe7ade.svg")
    (folder / name).write_text(plan(3))
    archive.index(folder, out)
    assert valves(out)[name] == 3
    assert archive.index(folder, out).read == 0


def test_a_moved_folder_keeps_its_index(folder, indexed):
    assert archive.index(folder.rename(folder.with_name("moved")), indexed).read == 0


def test_the_wrong_folder_or_an_empty_one_wipes_nothing(folder, indexed, planted, valves):
    with pytest.raises(Error, match="another folder"):
        archive.index(folder / "a", indexed)
    shutil.rmtree(folder)
    with pytest.raises(Error, match="not a folder"):
        archive.index(folder, indexed)
    folder.mkdir()
    with pytest.raises(Error, match="no drawings"):
        archive.index(folder, indexed)
    assert valves(indexed) == planted


def test_a_subfolder_that_cannot_be_listed_is_not_forgotten(folder, indexed, monkeypatch):
    def scandir(path, real=os.scandir):
        if path == str(folder / "a"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    report = archive.index(folder, indexed)
    assert (report.sheets, report.problems) == (30, {"a": "Permission denied."})


def test_another_file_is_never_taken_for_an_index(folder, tmp_path):
    drawing, database = folder / "a/plan-0.svg", tmp_path / "accounts.db"
    alter(database, "CREATE TABLE files (name)")
    for path in drawing, database:
        before = path.read_bytes()
        with pytest.raises(Error, match="not a symspot index"):
            archive.index(folder, path)
        assert path.read_bytes() == before


def test_a_newer_or_damaged_index_is_refused(indexed, valve):
    whole = indexed.read_bytes()
    alter(indexed, "PRAGMA user_version = 2")
    with pytest.raises(Error, match="newer symspot"):
        archive.search(indexed, valve)
    indexed.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(Error, match="cannot be used"):
        archive.search(indexed, valve)


def test_what_another_release_worked_out_is_not_trusted(folder, indexed, planted, valve, valves):
    alter(indexed, "UPDATE sheets SET recipe = 'old', summary = x'00', prepared = x'00'")
    assert valves(indexed) == valves(indexed, quick=True) == planted
    assert "index the folder again" in archive.search(indexed, valve).summary()
    assert archive.index(folder, indexed).read == 30


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same(kind, folder, out, planted, valves):
    with kind(2) as executor:
        assert archive.index(folder, out, executor).sheets == 30
        assert valves(out, executor) == planted


def test_a_dask_cluster_gives_the_same(folder, out, planted, valves):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        with archive.workers.workers(scheduler=cluster.scheduler_address) as (executor, window):
            assert drain(archive.index_steps(folder, out, executor, window)).sheets == 30
            assert valves(out, executor) == planted
        assert cluster.scheduler.n_tasks >= 60


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the faulty reader")
def test_a_file_that_kills_its_worker_is_singled_out(folder, out, monkeypatch):
    def reading_steps(name, data, real=indexing.reading_steps):
        return os._exit(1) if name == "plan-5.svg" else real(name, data)

    monkeypatch.setattr(indexing, "reading_steps", reading_steps)
    for _ in range(3):
        with contextlib.suppress(BrokenExecutor), ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
            report = archive.index(folder, out, pool)
    assert (report.sheets, report.problems) == (29, {"a/plan-5.svg": indexing.CRASHED})


def test_an_indexer_killed_at_random_leaves_a_true_index_and_resumes(folder, out, planted, valves):
    moments = random.Random(0)
    for _ in range(4):
        before = out.stat().st_size if out.exists() else -1
        command = [sys.executable, "-m", "symspot.cli", "index", folder, "--out", out, "--cores", "1"]
        with subprocess.Popen(command) as indexer:
            while indexer.poll() is None and (not out.exists() or out.stat().st_size == before):
                time.sleep(0.001)
            time.sleep(moments.uniform(0, 0.03))
            indexer.kill()
        found = valves(out)
        held = {path.decode() for (path,) in alter(out, "SELECT path FROM files")}
        assert found == {path: count for path, count in planted.items() if path in held}
        assert alter(out, "PRAGMA integrity_check") == [("ok",)]
    assert archive.index(folder, out).read == 30 - len(held)
    assert valves(out) == planted
