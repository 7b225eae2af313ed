PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready

.PHONY: demo test manual lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	"$(BIN)/pip" install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@

demo: $(READY)
	cd examples && "$(BIN)/authorcli" train corpus/
	cd examples && "$(BIN)/authorcli" attribute questioned.txt
	cd examples && "$(BIN)/authorcli" verify corpus/ashby/ questioned.txt second-letter.txt --pool \
		--reference members/

test: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	OMP_NUM_THREADS=1 "$(BIN)/pytest" --numprocesses 2 --dist worksteal

manual: $(READY)
	"$(BIN)/python" -m authorcli.cli.manual

# Pins what .venv holds, without local tags such as +cpu.
lock:
	"$(BIN)/pip" freeze --exclude-editable | sed 's/+.*//' > requirements.lock
