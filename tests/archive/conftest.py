import pytest

from symspot import Query, archive, read

VALVE = "M0 0l40 24v-24l-40 24zM20 12v-20h-9v-5h23v5h-14M3 30h8l3 5h9l2-7h11v9h-30"
OTHERS = ["M0 0h40v24h-40zM0 12h17", "M0 0l30 5l-9 31zM8 9h12", "M0 0a20 20 0 0 1 31 9l-30 20"]


def svg(paths):
    body = "".join(f'<path d="{d}" transform="{pose}"/>' for d, pose in paths)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 300" fill="none" stroke="#000">{body}</svg>'


@pytest.fixture
def plan():
    """Makes a sheet with so many valves among other symbols."""

    def make(valves, seed=0):
        others = [(d, f"translate({80 + 150 * n + seed} 220) rotate({seed * 11})") for n, d in enumerate(OTHERS)]
        return svg(others + [(VALVE, f"translate({80 + 110 * n} 80) rotate({37 * n + seed})") for n in range(valves)])

    return make


@pytest.fixture
def valve_file(tmp_path):
    path = tmp_path / "valve.svg"
    path.write_text(svg([(VALVE, "translate(99 99) scale(3)")]))
    return path


@pytest.fixture
def valve(valve_file):
    return Query.from_drawing(read(valve_file))


@pytest.fixture
def planted():
    return {"a/plan-3.svg": 2, "b/plan-16.svg": 5, "b/plan-28.svg": 1}


@pytest.fixture
def folder(tmp_path, plan, planted):
    root = tmp_path / "projects"
    for number in range(30):
        path = f"{'a' if number < 10 else 'b'}/plan-{number}.svg"
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(plan(planted.get(path, 0), number))
    return root


@pytest.fixture
def out(tmp_path):
    return tmp_path / "projects.index"


@pytest.fixture
def indexed(folder, out):
    archive.index(folder, out)
    return out


@pytest.fixture
def valves(valve):
    """Searches an index, and gives the number of valves by file."""
    return lambda index, *args, **options: {
        hit.path: hit.counted for hit in archive.search(index, valve, *args, **options).hits if hit.counted
    }
