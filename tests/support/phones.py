"""Playing a table as someone with a small phone would, and measuring what they can see."""

from playwright.sync_api import expect

from tests.support.browsers import seq_of, wait_for_seq

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
ANY_MOVE = "button[name=move]:not(#express)"
CHOICES = "#confirm", ".usual", ".cg-card.ready", ".card:not(.wrong)[name=move]", ANY_MOVE  # the brightest first
SETTLED = "#table:not(.playing, .answering, .htmx-request):is([data-turn=yours], :has(.turn.over))"

FAULTS = """() => {
  const faults = [];
  const name = (one) => `${one.id || one.getAttribute("class") || one.tagName} "${one.textContent.trim()}"`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const inView = (one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const outside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    if (outside) return faults.push(`off screen: ${name(one)}`);
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    if (!one.contains(over)) faults.push(`covered: ${name(one)} by ${name(over)}`);
  };
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  for (const part of [".scoreboard", "#prompt", ".board", "#latest", "#move :is(button[name=move], #confirm)"]) {
    if (!shown(part).length) faults.push(`missing: ${part}`);
    shown(part).forEach(inView);
  }
  if (shown(".board")[0]?.offsetHeight < 110) faults.push(`the board is ${shown(".board")[0].offsetHeight} px high`);
  for (const target of shown("#table :is(button, select, label, a)")) {
    inView(target);
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 39.5) faults.push(`small target: ${name(target)}`);
  }
  const spots = shown(".ctg-spot").map((spot) => spot.getBoundingClientRect());
  const apart = (one, other) => one === other || Math.hypot(one.x - other.x, one.y - other.y) >= 39.5;
  if (!spots.every((one) => spots.every((other) => apart(one, other)))) faults.push("fielders' spots overlap");
  for (const one of shown("#table *")) {
    const words = [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!words || one.closest(".unseen, .die, title, defs")) continue;
    const matrix = one.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(one).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 10.95) faults.push(`${size.toFixed(1)} px text: ${name(one)}`);
  }
  return [...new Set(faults)];
}"""


def faults_on_a_laptop(page):
    """Of the same question in a wide, short window, where the menu stands open and may scroll."""
    page.set_viewport_size({"width": 1280, "height": 720})
    faults = page.evaluate(FAULTS.replace('"#table :is(', '".play-area :is('))
    page.set_viewport_size(PHONE["viewport"])
    return [f"on a laptop, {fault}" for fault in faults]


def settle(page):
    """Wait for a question that is the player's own to answer, or for the end. Returns the taps that it took."""
    page.locator(f"{SETTLED}, #interval:popover-open").first.wait_for()
    if not page.locator("#interval:popover-open").count():
        return 0
    page.get_by_role("button", name="Play on").last.tap()
    expect(page.locator("#interval:popover-open")).to_have_count(0)
    return 1 + settle(page)


def answer(page):
    """Play the brightest choice, as a keen player would. Returns the taps that it took."""
    seq, taps = seq_of(page), 1
    for choices in CHOICES:
        if (found := page.locator(f"#move {choices}:visible")).count():
            found.nth(seq % found.count()).tap()
            break
    if page.locator(".cg-aims:popover-open").count():
        page.locator(".cg-aims:popover-open [name=move]").first.tap()
        taps += 1
    wait_for_seq(page, seq + 1)
    return taps
