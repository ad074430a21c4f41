"""The live page in Chromium."""

import re

import orjson
import pytest
from playwright.sync_api import expect, sync_playwright

import sayagain
from answering import CARD, answering, said
from programs import program
from sayagain import example
from watched import logged

MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=program("chromium", "chromium-browser", "google-chrome"))


@pytest.fixture
def worker(bank_dir):
    """The hardest case: it has a token, and it reveals."""
    with answering(sayagain.load(bank_dir, reveal_key=b"k" * 32), token="sesame") as client:
        yield client


@pytest.fixture
def page(browser, worker):
    """The page, which must raise no error, break no policy and ask no other host."""
    page = browser.new_page(http_credentials={"username": "", "password": worker.token})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(worker.url) or faults.append(request.url))
    assert "default-src 'none'" in page.goto(worker.url).headers["content-security-policy"]
    expect(page.locator("#status")).to_have_text("live")
    yield page
    page.close()
    assert faults == []


def try_out(page, text):
    page.fill("#said", text)
    page.press("#said", "Enter")


def test_calls_show_as_they_come_with_their_charts(page, worker):
    expect(page.locator("#calls")).to_contain_text("No calls yet")
    last = worker.converse(logged(example.DEV)[:80])[-1]
    newest = page.locator(".call").first
    expect(newest.locator("h3 bdi")).to_have_text(last["call_id"])
    expect(newest.locator(".number").last).to_have_text(str(last["turn"]))
    expect(newest.locator(".verdict").last).to_have_text(last["verdict"].replace("_", " "))
    expect(page.locator("#totals dd").first).to_have_text("80")
    expect(page.locator("#verdict-chart rect.accept").first).to_be_attached()
    for line in ("#latency-chart path.p99", "#drift-chart path.drift"):
        expect(page.locator(line)).to_have_attribute("d", re.compile(r"^[ML\d. h]+$"))
    expect(page.locator("#signals .bar")).to_have_count(8)


def test_a_near_tie_shows_a_shaded_word_its_rival_and_the_reason(page, worker):
    nbest = [{"text": f"transfer {amount} dollars", "score": -1.0} for amount in ("fifty", "fifteen")]
    (decision,) = worker.converse([{"call_id": "c", "turn": 0, "nbest": nbest}])
    expect(page.locator(".call .word", has_text="fifty")).to_have_class(re.compile("doubt-[123]"))
    expect(page.locator(".call .concept", has_text="amount")).to_contain_text(re.compile("50.00.*15.00|15.00.*50.00"))
    expect(page.locator(".call .outcome")).to_contain_text(decision["reasons"][0].replace("_", " "))


def test_text_stays_text_and_masks_stay_on(page, worker):
    worker.converse([said(MARKUP, call_id=MARKUP), said(f"block my card {CARD}")])
    try_out(page, f"block my card {CARD}")
    expect(page.locator("#calls")).to_contain_text(MARKUP)
    expect(page.locator("#calls")).to_contain_text("*1846")
    expect(page.locator("#tried")).to_contain_text("*1846")
    assert page.locator("main img, main b").count() == 0
    assert CARD[:8] not in page.content()


def test_the_box_holds_a_call_and_takes_a_recognisers_output(page):
    try_out(page, "what is my balance")
    expect(page.locator("#tried .concept").first).to_contain_text("balance")
    try_out(page, '{"nbest": [{"text": "savings"')
    expect(page.locator("#try-error")).to_contain_text("not valid JSON")
    page.select_option("#format", "vosk")
    try_out(page, "savings")
    expect(page.locator("#try-error")).to_contain_text("bad_")
    try_out(page, orjson.dumps({"text": "my savings account"}).decode())
    expect(page.locator("#tried .number")).to_have_text(["0", "1"])
    expect(page.locator("#tried .words").last).to_have_text("my savings account")
    page.click("#new-call")
    expect(page.locator("#tried .turn")).to_have_count(0)
    expect(page.locator("#totals dd").first).to_have_text("0")


def test_pausing_holds_the_calls_still_while_a_warning_comes(page, worker):
    page.click("#pause")
    nbest = [{"text": "my balance", "confidence": 1.0}]
    worker.converse([{"call_id": f"c{call}", "turn": 0, "nbest": nbest} for call in range(100)])
    expect(page.locator("#warning")).to_contain_text("the same score")
    expect(page.locator(".call")).to_have_count(0)
    page.click("#pause")
    expect(page.locator(".call")).to_have_count(20)
