"""Reference data and checks that are kept beside the checkout, not in it. Tests that use them skip without them."""

import pytest

from tests.support.docs import ROOT

SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the reference data in ../shared")
