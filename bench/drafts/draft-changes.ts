import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { findRepository } from '@/bench/cases'
import { print, report } from '@/bench/command-line'
import { forEachCase, type DesignCase, type Places } from '@/bench/designs/design-cases'
import { grouped } from '@/bench/random'
import { draftRequest } from '@/lib/drafting/draft-request'
import { openCorpus } from '@/lib/repo/open-corpus'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { PastChange } from './changes'
import { showDraft } from './show-draft'
import type { Drafted } from './tally'
import { mineRuns, sampleOf, trainPrecedents, type DraftSample } from './train-precedents'

export interface DraftOptions extends Places {
  /** Repositories whose history is mined to fit on. */
  history?: string[]
  reuse?: boolean
  shipped?: boolean
  show?: boolean
}

export function changeOfCase({ id, repo, commit, query, gold, created }: DesignCase): PastChange {
  return { name: id, repo, before: commit, request: query, modified: gold, created, isSourceOnly: true }
}

async function samplesOf(
  name: string,
  list: () => Promise<PastChange[]>,
  options: DraftOptions,
): Promise<DraftSample[]> {
  const saved = join(options.cache, 'drafts', encodeURIComponent(name))
  if (!options.reuse || !existsSync(saved)) {
    report(`Observing ${name}`)
    const runs = [...grouped(await list(), ({ before }) => before)].flatMap(([commit, changes]) =>
      changes[0] ? { repo: changes[0].repo, commit, changes } : [],
    )
    const samples = await forEachCase(runs, options, async ({ changes }, request) => {
      const { corpus } = await openCorpus(request)
      return changes.map((change) => sampleOf(change, corpus))
    })
    await mkdir(join(options.cache, 'drafts'), { recursive: true })
    await writeFile(saved, serialize(samples.flat()))
  }
  return deserialize(await readFile(saved)) as DraftSample[]
}

/** What the weights are fitted on: these written requests, and changes mined from `history`. */
export async function collectSamples(cases: PastChange[], options: DraftOptions): Promise<DraftSample[]> {
  const samples: DraftSample[][] = []
  for (const [repo, here] of grouped(cases, (change) => change.repo))
    samples.push(await samplesOf(`${repo} ${here.length}`, () => Promise.resolve(here), options))
  for (const repo of options.history ?? [])
    samples.push(await samplesOf(repo, () => mineRuns(repo, findRepository(repo, options.repos)), options))
  return samples.flat()
}

/** Drafts each change as the board would, at the commit before it, with weights fitted on the other repositories. */
export async function draftChanges(
  changes: PastChange[],
  cases: PastChange[],
  options: DraftOptions,
): Promise<Drafted[]> {
  const samples = options.shipped ? [] : await collectSamples(cases, options)
  const drafted: Drafted[][] = []
  for (const [repo, here] of grouped(changes, (change) => change.repo)) {
    const others = samples.filter((sample) => sample.repo !== repo)
    if (!options.shipped && others.length === 0)
      throw new Error('Fitting on the others needs another repository. Name some with --history, or add --shipped.')
    const model = options.shipped ? undefined : trainPrecedents(others)
    report(`Drafting ${here.length} changes of ${repo}`)
    const listed = here.map((change) => ({ repo, commit: change.before, change }))
    drafted.push(
      await forEachCase(listed, options, async ({ change }, request) => {
        const plan = await draftRequest(change.request, await openSnapshot(request, model))
        if (options.show) print(showDraft(plan, change))
        return {
          change,
          files: plan.design.units.flatMap(({ files }) => files),
          isGuess: Boolean(plan.design.basis?.guess),
        }
      }),
    )
  }
  return drafted.flat()
}
