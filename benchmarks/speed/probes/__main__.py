import json
import sys

import django
from django.utils.module_loading import import_string

django.setup()
function, arguments = sys.argv[1:]
json.dump(import_string(f"benchmarks.speed.probes.{function}")(*json.loads(arguments)), sys.stdout)
