import { writeFileSync } from 'node:fs'
import type { Fixtures } from '@playwright/test'
import { planOf } from '@/lib/cli/hook/testing/present'
import { projectRoot } from '@/lib/cli/project-root'
import { Machine, type Program } from './machine'
import { startModel, type Model, type Turn } from './stand-in-model'

/** The first run downloads the agents. */
export const TIMEOUT_MS = 300_000
export const REQUEST = 'Retry a failed invoice export.'
export const WRONG = planOf('src/export/queeu.ts')
export const MENDED = planOf('src/export/queue.ts')
export const FIX = /src\/export\/queeu\.ts.* Did you mean src\/export\/queue\.ts/
export const INSTALL_PLUGIN = `claude plugin marketplace add '${projectRoot}'\nclaude plugin install groundplan@groundplan`

export const heard = (turn: Turn) => turn.heard.join('\n')

export interface AgentFixtures {
  model: Model
  /** A machine with this agent and a clone of `origin`. */
  machineWith: (program: Program, origin: string) => Machine
}

export const agentFixtures: Fixtures<AgentFixtures> = {
  model: async ({}, provide) => {
    const model = await startModel()
    await provide(model)
    model.stop()
  },
  machineWith: async ({ model }, provide, testInfo) => {
    let machine: Machine | undefined
    await provide((program, origin) => (machine = new Machine(origin, program, model.url)))
    writeFileSync(testInfo.outputPath('agent.log'), machine?.log ?? '')
    await machine?.dispose()
  },
}
