"""The process that runs scripts. It imports nothing of ours, and knows the vault only by asking its parent.

Each line in is a script, or the answer to a question. Each line out is a question, or a script's end.
"""

import faulthandler
import json
import sys

import quickjs


def _next_line() -> str:
    return sys.stdin.readline() or sys.exit()


def _ask(question: str) -> str:
    print(question, flush=True)
    return _next_line()


def _run(job: str, context: quickjs.Context, start: quickjs.Object) -> str:
    try:
        start(job)
        while context.execute_pending_job():
            pass
        # The binding cannot return a long string that was joined from pieces.
        ended = json.loads(context.eval("JSON.stringify(globalThis.ended ?? null)"))
    except (quickjs.JSException, MemoryError) as error:
        return json.dumps({"error": str(error).partition("\n")[0]})
    return ended if isinstance(ended, str) else json.dumps({"error": "It waits for something that never comes"})


if __name__ == "__main__":
    setup = json.loads(_next_line())
    while True:
        # Each script gets a new context, which is made while the parent is busy with other things.
        context = quickjs.Context()
        context.set_memory_limit(setup["memory"])
        context.add_callable("askParent", _ask)
        start = context.eval(setup["library"])
        job = _next_line()
        # Were the parent killed, nothing else would stop an endless script.
        faulthandler.dump_traceback_later(setup["seconds"], exit=True)
        print(_run(job, context, start), flush=True)
        faulthandler.cancel_dump_traceback_later()
