import type { Command } from 'commander'
import { slicePlanFile } from '@/lib/formats/slice-plan-file'
import { markdownTable } from './tables'

const SIZES = { small: 100, large: 1_000 }
const MOST_RATIO = 12
const ROUNDS = 11
const WARM_UP = 3

/** Units of `each` criteria. A unit depends on the one before it and on one far back, and lists one test. */
function planText(tasks: number, each: number): string {
  const units = Array.from({ length: tasks / each }, (_, index) => {
    const number = index + 1
    const dependencies = [...new Set([index, Math.floor(index / 2)])].filter(Boolean).map((other) => `U${other}`)
    const criteria = Array.from(
      { length: each },
      (_, step) => `    - Export ${number} keeps field ${step} after a restart`,
    )
    return [
      `- U${number}. **Store part ${number} of an export**`,
      '  - **Goal:** An export outlives a restart.',
      `  - **Dependencies:** ${dependencies.join(', ') || 'None'}`,
      '  - **Files:**',
      `    - Create: \`src/export/part-${number}.ts\``,
      `    - Test: \`src/export/part-${number}.test.ts\``,
      '  - **Acceptance Criteria:**',
      ...criteria,
    ].join('\n')
  })
  const fields = 'plan-id: 2027-01-04-001\ntier: deep\ncomplexity: HIGH\nrisk: Low\ninteractionMode: smart'
  return `---\n${fields}\n---\n\n## Implementation Units (Phased)\n\n### Phase 1: Foundation\n\n${units.join('\n\n')}\n`
}

/** The mean of several runs, so that both sizes do the same work between readings and meet as many collections. */
function millisecondsFor(text: string, tasks: number): number {
  const runs = SIZES.large / tasks
  const before = process.cpuUsage()
  for (let run = 0; run < runs; run++) {
    if (slicePlanFile(text).manifest['task-count'] !== tasks) throw new Error(`The plan did not give ${tasks} tasks.`)
  }
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1_000 / runs
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN
}

function measure(criteriaPerUnit: (tasks: number) => number): [number, number] {
  const small = planText(SIZES.small, criteriaPerUnit(SIZES.small))
  const large = planText(SIZES.large, criteriaPerUnit(SIZES.large))
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => ({
    small: millisecondsFor(small, SIZES.small),
    large: millisecondsFor(large, SIZES.large),
  })).slice(WARM_UP)
  return [median(rounds.map((round) => round.small)), median(rounds.map((round) => round.large))]
}

export function registerTasksBench(program: Command): void {
  program
    .command('tasks')
    .description(`time reading and slicing 100 and 1,000 tasks; fails above ${MOST_RATIO} times`)
    .action(() => {
      const shapes = { 'Five criteria a unit': measure(() => 5), 'All in one unit': measure((tasks) => tasks) }
      const rows = Object.entries(shapes).map(([name, [small, large]]) => [
        name,
        `${small.toFixed(1)} ms`,
        `${large.toFixed(1)} ms`,
        (large / small).toFixed(1),
      ])
      process.stdout.write(`${markdownTable(['Plan', '100 tasks', '1,000 tasks', 'Ratio'], rows)}\n`)
      if (Object.values(shapes).some(([small, large]) => large / small > MOST_RATIO)) process.exitCode = 1
    })
}
