import pytest

from oddsbones.host import cli


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives the command a small site of some version."""

    def make(version):
        site = tmp_path / f"site-{version}"
        (site / f"v-{version}").mkdir(parents=True)
        names = ["index.html", "oddsbones-files.txt", f"v-{version}/app.js"]
        for name in names:
            (site / name).write_text("\n".join(names), "utf-8")
        monkeypatch.setattr(cli, "SITE", site)
        return site

    return make


def export(folder):
    cli.main(["export", str(folder)])


def test_a_new_or_empty_folder_gets_the_site(tmp_path, install):
    site = install(1)
    (tmp_path / "empty").mkdir()
    for folder in (tmp_path / "new/deep", tmp_path / "empty"):
        export(folder)
        assert contents(folder) == contents(site)


def test_an_earlier_export_is_replaced_whole(tmp_path, install):
    install(1)
    export(tmp_path / "out")
    site = install(2)
    export(tmp_path / "out")
    assert contents(tmp_path / "out") == contents(site)


@pytest.mark.parametrize(
    ("exported", "name"),
    [(False, "index.html"), (False, "v-1/"), (True, ".notes"), (True, "v-1/mine"), (True, "art/")],
)
def test_a_folder_that_holds_anything_else_is_left_alone(tmp_path, install, exported, name):
    install(1)
    out = tmp_path / "out"
    out.mkdir()
    if exported:
        export(out)
    if name.endswith("/"):
        (out / name).mkdir()
    else:
        (out / name).write_text("mine", "utf-8")
    before = contents(out)
    install(2)
    with pytest.raises(SystemExit, match=f"Nothing was written: .*{name.rstrip('/')}"):
        export(out)
    assert contents(out) == before


def test_other_bad_targets_name_their_cause(tmp_path, install):
    site = install(1)
    before = contents(site)
    (tmp_path / "file").touch()
    causes = {
        tmp_path / "file": "is a file",
        tmp_path / "file/below": "Cannot write",
        site: "belongs to this install",
        site / "copy": "belongs to this install",
    }
    for folder, cause in causes.items():
        with pytest.raises(SystemExit, match=cause):
            export(folder)
    assert contents(site) == before


def test_an_install_with_no_site_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "SITE", tmp_path / "missing")
    with pytest.raises(SystemExit, match="no built site"):
        export(tmp_path / "out")
