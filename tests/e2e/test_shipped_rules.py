"""The rule language's cases, in the Python that ships, whose library is trimmed."""

import tomllib

from tools.environment import ROOT
from tools.worker_python import WorkerPython

RUN = """
from rule_cases import check_case
faults = []
for case in cases:
    try:
        check_case(case)
    except Exception as error:
        faults.append(f"{case}: {error!r}")
{"faults": faults, "checking": __debug__}
"""


def test_rule_cases(browser, site_url):
    files = sorted(ROOT.glob("tests/cases/rules/*.toml"))
    cases = [case for path in files for case in tomllib.loads(path.read_text("utf-8"))["case"]]
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        python = WorkerPython(page)
        page.goto(site_url)
        page.wait_for_selector("html[data-engine=ready]")
        python.add_modules({"rule_cases.py": (ROOT / "tests/rules/rule_cases.py").read_bytes()})
        assert python.run(RUN, cases=cases) == {"faults": [], "checking": True}
