"""The process that runs scripts. It imports nothing of ours, and knows the vault only by asking its parent.

Each line in is a script, or the answer to a question. Each line out is a question, or a script's end.
"""

import json
import sys

import quickjs


def _ask(question: str) -> str:
    print(question, flush=True)
    return sys.stdin.readline() or sys.exit()


def _run(job: dict[str, str], library: str, memory: int) -> str:
    context = quickjs.Context()
    context.set_memory_limit(memory)
    context.add_callable("askParent", _ask)
    try:
        context.eval(library)(json.dumps(job))
        while context.execute_pending_job():
            pass
        # The binding cannot return a long string that was joined from pieces.
        ended = json.loads(context.eval("JSON.stringify(globalThis.ended ?? null)"))
    except (quickjs.JSException, MemoryError) as error:
        return json.dumps({"error": str(error).partition("\n")[0]})
    return ended if isinstance(ended, str) else json.dumps({"error": "It waits for something that never comes"})


if __name__ == "__main__":
    setup = json.loads(sys.stdin.readline())
    for line in iter(sys.stdin.readline, ""):
        print(_run(json.loads(line), setup["library"], setup["memory"]), flush=True)
