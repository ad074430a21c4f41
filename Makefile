PYTHON ?= python3
BIN := .venv/bin
AGENTS := .venv-agents

.PHONY: demo test test-service test-library test-agents bounds lint bench soak constraints

demo: .venv
	$(BIN)/sayagain demo

# The service's tests mostly wait for Kafka, so the others run beside them.
test: .venv $(AGENTS)/installed
	$(MAKE) --jobs 2 --keep-going --no-print-directory test-service test-library test-agents

test-service: .venv
	$(BIN)/pytest --quiet tests/streams

test-library: .venv
	$(BIN)/pytest --quiet --ignore tests/streams

test-agents: $(AGENTS)/installed
	$(AGENTS)/bin/python -m pytest --quiet --confcutdir tests/agents tests/agents

# Compiled loops check no index unless told to. numba's cache does not tell the two builds apart, so this has its own.
bounds: .venv
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/bounds $(BIN)/pytest tests/recognition tests/concepts tests/stored \
		tests/confidence tests/topics/test_evidence.py tests/training/test_networks.py tests/identity/test_hearing.py \
		tests/replies/test_ngrams.py tests/meaning/test_assertion.py tests/test_arrays.py

lint: .venv $(AGENTS)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --python-executable $(AGENTS)/bin/python --cache-dir $(AGENTS)/mypy streams/sayagain_agents/*.py
	$(BIN)/lint-imports

# CORPORA is a folder of corpora, each a folder with train.jsonl.gz and dev.jsonl.gz. Without it: the banking example.
# RUNS=1 makes it short. BUNDLES is a folder that keeps the trained bundles; empty it when training has changed.
bench: .venv
	$(BIN)/python ops/bench/speed.py $(CORPORA) $(RUNS:%=--runs %) $(BUNDLES:%=--bundles %)

soak: .venv
	$(BIN)/pytest -m soak -s

constraints: .venv $(AGENTS)/installed
	$(BIN)/pip freeze --exclude-editable > constraints.txt
	$(AGENTS)/bin/pip freeze --exclude-editable > constraints-agents.txt

.venv: .venv/installed

# Deciding some turns compiles numba's loops, so that the first real command starts quickly.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,encoder,tagger]'
	$(BIN)/sayagain train --domain models/sayagain/example/domain.yaml --out .venv/warm >/dev/null 2>&1
	$(BIN)/sayagain decide --model .venv/warm models/sayagain/example/dev.jsonl.gz >/dev/null
	touch $@

# Pipecat needs an older protobuf than the other tests pin, so the voice frameworks have an environment of their own.
$(AGENTS)/installed: pyproject.toml constraints-agents.txt
	$(PYTHON) -m venv $(AGENTS)
	$(AGENTS)/bin/pip install --quiet --no-compile --constraint constraints-agents.txt \
		--editable '.[pipecat,livekit]' pytest pytest-timeout
	touch $@
