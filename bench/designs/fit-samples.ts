import weights from '@/lib/repo/rank/weights.json'
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { grouped, seeded, shuffled } from '@/bench/random'
import { textReader } from '@/lib/repo/files/text-reader'
import type { DesignObservation } from '@/lib/repo/fit/fit-model'
import { observeDesign } from '@/lib/repo/fit/observe-design'
import { readAnchors } from '@/lib/repo/fit/read-anchors'
import { titleOf, viewRequest } from '@/lib/repo/fit/request-view'
import type { FileGroup } from '@/lib/repo/found'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'
import { openCorpus } from '@/lib/repo/open-corpus'
import { gatherEvidence } from '@/lib/repo/rank/evidence'
import { judge } from '@/lib/repo/rank/judge'
import { forEachCase, type DesignCase, type Places } from './design-cases'

/**
 * Beside a case's own designs: `short` lacks another source file than `one-short` does. `complete` also has the
 * change's new files, configuration and docs; `complete-short` lacks one of the last two; and `complete-wrong` is
 * `elsewhere` with those of another change.
 */
export type DesignKind = keyof DesignCase['designs'] | 'short' | 'complete' | 'complete-short' | 'complete-wrong'

interface Row {
  path: string
  group: FileGroup
  isReal: boolean
}

/** One design, observed for one request. */
export interface FitSample {
  id: string
  repo: string
  kind: DesignKind
  /** Whether only the request's title was given. */
  isTitle: boolean
  /** Whether the change's configuration and docs are known, and in the design. */
  isComplete: boolean
  observation: DesignObservation
  planned: Row[]
  candidates: Row[]
}

const FURTHER_SHORT_DESIGNS = 3

function designsOf(one: DesignCase, stranger: DesignCase): [DesignKind, string[]][] {
  const { gold, created, others = [], designs } = one
  const random = seeded(one.id)
  const without = (files: string[], left: string): string[] => files.filter((path) => path !== left)
  const given = Object.entries(designs) as [DesignKind, string[]][]
  const short = shuffled(designs['one-short'] ?? [], random).slice(0, FURTHER_SHORT_DESIGNS)
  given.push(...short.map((left): [DesignKind, string[]] => ['short', without(gold, left)]))
  if (created.length + others.length === 0) return given
  const complete = [...gold, ...created, ...others]
  const foreign = [...stranger.created.slice(0, created.length), ...(stranger.others ?? []).slice(0, others.length)]
  given.push(['complete', complete], ['complete-wrong', [...designs.elsewhere, ...foreign]])
  const left = shuffled(others, random).slice(0, 2)
  return [...given, ...left.map((path): [DesignKind, string[]] => ['complete-short', without(complete, path)])]
}

async function sampleCase(one: DesignCase, all: readonly DesignCase[], request: SnapshotRequest): Promise<FitSample[]> {
  const { corpus } = await openCorpus(request)
  const isNew = (path: string): boolean => !corpus.numberOfPath.has(path)
  const strangers = shuffled(all, seeded(one.id)).filter((other) => other !== one && other.created.every(isNew))
  const stranger = strangers.find(({ created }) => created.length > 0) ?? { ...one, created: [], others: [] }
  const designs = designsOf(one, stranger)
  const real = new Set([...one.gold, ...(one.others ?? [])])
  const rowOf = (file: number): Row => {
    const { path = '', group = 'source' } = corpus.files[file] ?? {}
    return { path, group, isReal: real.has(path) }
  }
  const readText = textReader(request.gitDir)
  const samples: FitSample[] = []
  for (const query of new Set([one.query, titleOf(one.query)])) {
    const view = viewRequest(judge(gatherEvidence(corpus, query), weights), weights)
    const paths = designs.flatMap(([, files]) => files)
    const anchors = await readAnchors(readText, view.judgement.evidence, paths)
    for (const [kind, files] of designs) {
      if (query !== one.query && kind.endsWith('short')) continue
      const own = anchors.filter(({ path }) => files.includes(path))
      const { observation, planned, candidates } = observeDesign(view, own)
      samples.push({
        id: one.id,
        repo: one.repo,
        kind,
        isTitle: query !== one.query,
        isComplete: one.others !== undefined && (kind.startsWith('complete') || one.others.length === 0),
        observation,
        planned: planned.map(rowOf),
        candidates: candidates.map(rowOf),
      })
    }
  }
  return samples
}

/** Observes every design of every case. This is the slow part, and needs none of the fit model's weights. */
export async function collectFitSamples(
  cases: readonly DesignCase[],
  options: Places & { reuse?: boolean },
  report: (line: string) => void,
): Promise<FitSample[]> {
  await mkdir(join(options.cache, 'designs'), { recursive: true })
  const samples: FitSample[][] = []
  for (const [repo, here] of grouped(cases, (one) => one.repo)) {
    const saved = join(options.cache, 'designs', encodeURIComponent(`${repo} ${here.length}`))
    if (!options.reuse || !existsSync(saved)) {
      report(`${repo}: ${here.length} cases`)
      const observed = await forEachCase(here, options, (one, request) => sampleCase(one, here, request))
      await writeFile(saved, serialize(observed.flat()))
    }
    samples.push(deserialize(await readFile(saved)) as FitSample[])
  }
  return samples.flat()
}
