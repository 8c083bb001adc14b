import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
