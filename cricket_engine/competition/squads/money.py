"""The IPL's prices. Money is a whole number of lakh."""

CRORE = 100
BASE_PRICES = (30, 40, 50, 75, 100, 125, 150, 200)
LOWEST_PRICE = BASE_PRICES[0]
_RAISES = ((1 * CRORE, 5), (2 * CRORE, 10), (5 * CRORE, 20))
_TOP_RAISE = 25


def raised(price: int) -> int:
    """The bid that comes after this one."""
    return price + next((step for below, step in _RAISES if price < below), _TOP_RAISE)


def price_text(lakh: int) -> str:
    if lakh < CRORE:
        return f"₹{lakh} lakh"
    return f"₹{lakh // CRORE}.{lakh % CRORE:02}".rstrip("0").rstrip(".") + " crore"
