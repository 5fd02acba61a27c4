import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setFlagsFromString } from 'node:v8'
import type * as Decider from '@/lib/cli/hook/decide'
import { runHook } from '@/lib/cli/hook/run-hook'
import { loadScript } from '@/lib/cli/load-script'
import { projectRoot } from '@/lib/cli/project-root'
import type { HookAgent } from '@/lib/formats/agent-settings'

function loadDecider(): typeof Decider {
  // The run is over before the optimising compiler has paid for itself.
  setFlagsFromString('--no-opt')
  return loadScript(join(projectRoot, 'dist/hook.cjs')) as typeof Decider
}

export async function answerAgent(agent: HookAgent, flags: Decider.HookOptions): Promise<void> {
  const options = { ...flags, board: process.env.GROUNDPLAN_BOARD }
  process.stdout.write(`${JSON.stringify(await runHook(agent, await text(process.stdin), options, loadDecider))}\n`)
}
