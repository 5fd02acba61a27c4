import { isSideCode, isTranslation } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import type { FileGroup } from '@/lib/repo/found'
import { termsOfWord } from '@/lib/text/index-terms'
import { extensionOf, folderOf, nameOf } from '@/lib/text/paths'
import type { Evidence, Signal } from './evidence'
import { NEIGHBOUR_SIGNALS } from './neighbour-signals'
import type { Features, FeatureTable } from './network'
import { logScale, shareOf } from './scores'

type Columns = Map<string, readonly number[]>

/** These mean the same in any query. The rest are compared with the best candidate's. */
const ABSOLUTE_SIGNALS = new Set<string>([
  'mention',
  'titleMention',
  'innermostFrame',
  'bestDefines',
  ...NEIGHBOUR_SIGNALS,
] satisfies Signal[])
const ALSO_ABSOLUTE: Signal[] = [
  'cover',
  'titleCover',
  'chunkCover',
  'titleChunkCover',
  'defines',
  'titleDefines',
  'rareWords',
]
const ALSO_RANKED: Signal[] = ['text', 'titleText', 'chunk', 'phrase', 'pastWords', 'similarCommits']
const ASKS_FOR_GROUP: Record<FileGroup, RegExp | null> = {
  source: null,
  test: /\b(?:tests?|testing|specs?|flaky|e2e|coverage)\b/i,
  docs: /\b(?:docs?|documentation|readme|changelog|guides?|typos?|tutorial|manual)\b/i,
  config: /\b(?:ci|bump|upgrade|dependenc(?:y|ies)|deps|workflows?|docker\w*|translations?|release)\b/i,
}

function addSignals({ corpus, signals, standing, candidates }: Evidence, columns: Columns): void {
  const sources = candidates.map((file) => corpus.isSource[file] === 1)
  for (const [name, scores] of Object.entries({ ...signals, standing })) {
    const values = candidates.map((file) => scores[file] ?? 0)
    const ofSources = values.filter((_, index) => sources[index])
    const scale = Math.max(...ofSources, Math.max(0, ...values) / 2)
    columns.set(
      name,
      ABSOLUTE_SIGNALS.has(name) ? values.map(Math.log1p) : values.map((value) => shareOf(value, scale)),
    )
    if (ALSO_ABSOLUTE.some((signal) => signal === name)) columns.set(`${name}Itself`, values.map(Math.log1p))
    if (name === 'standing' || ALSO_RANKED.some((signal) => signal === name)) {
      const rankOf = (value: number): number => 1 + ofSources.filter((other) => other > value).length
      columns.set(
        `${name}Rank`,
        values.map((value) => (value > 0 ? 1 / Math.sqrt(rankOf(value)) : 0)),
      )
    }
  }
}

function activityFeatures({ corpus }: Evidence, file: number): Features {
  const { commitsOfFile, filesOfCommit } = corpus.timeline
  const commits = commitsOfFile[file] ?? []
  let focused = 0
  let lately = 0
  let justNow = 0
  for (const commit of commits) {
    const weight = shareOf(1, filesOfCommit[commit]?.length ?? 0)
    focused += weight
    lately += weight / (1 + (commit / 200) ** 2)
    justNow += Math.sqrt(weight) / (1 + (commit / 8) ** 2)
  }
  return {
    churn: logScale(commits.length, 200),
    focusedChurn: logScale(focused, 100),
    changedLately: logScale(lately, 15),
    changedJustNow: logScale(justNow, 3),
  }
}

function placeFeatures({ corpus, query, text, standing, candidates }: Evidence): (file: number) => Features {
  const stems = new Map(query.terms.map((term) => [term.stem, term]))
  const titleWords = query.terms.filter(({ inTitle, isFiller, stem }) => inTitle && !isFiller && stem.length > 2)
  const pathOf = (file: number): string => corpus.files[file]?.path ?? ''
  const sources = candidates.filter((file) => corpus.isSource[file])
  const leads = sources.slice(0, 10).map((file) => ({
    file,
    folder: folderOf(pathOf(file)),
    language: languageOf(pathOf(file)),
    weight: shareOf(standing[file] ?? 0, standing[sources[0] ?? 0] ?? 0) ** 3,
  }))
  const leadWeight = leads.reduce((sum, { weight }) => sum + weight, 0)
  const shareOfLeads = (test: (lead: (typeof leads)[number]) => boolean): number =>
    shareOf(
      leads.reduce((sum, lead) => sum + (test(lead) ? lead.weight : 0), 0),
      leadWeight,
    )
  const nameRarity = (stem: string): number => {
    const term = text.terms.find((other) => other.stem === stem && other.inTitle && !other.isFiller)
    return term ? 1 / Math.sqrt(Math.max(1, term.sourceHolders)) : 0
  }

  return (file) => {
    const path = pathOf(file)
    const group = corpus.files[file]?.group ?? 'source'
    const language = languageOf(path)
    const name = nameOf(corpus.paths.modules[file] ?? '')
    const { parts, whole } = termsOfWord(name.replace(/[.-]/g, '_'))
    const wholeTerm = stems.get(whole ?? '')
    const isInside = (place: string): typeof titleWords =>
      titleWords.filter(({ stem }) => place.toLowerCase().includes(stem))
    return {
      nameCovered: wholeTerm ? 1 : shareOf(parts.filter((part) => stems.has(part)).length, parts.length),
      nameInTitle: wholeTerm?.inTitle
        ? 1
        : shareOf(parts.filter((part) => stems.get(part)?.inTitle).length, parts.length),
      titleInsideName: Math.min(1, shareOf(Math.max(0, ...isInside(name).map(({ stem }) => stem.length)), name.length)),
      titleInsidePath: logScale(isInside(path).length, 3),
      rareNameInTitle: nameRarity(whole ?? parts[0] ?? ''),
      besideLeads: shareOfLeads((lead) => lead.file !== file && lead.folder === folderOf(path)),
      languageOfLeads: shareOfLeads((lead) => lead.language === language),
      isTest: Number(group === 'test'),
      isDocs: Number(group === 'docs'),
      isConfig: Number(group === 'config'),
      groupAskedFor: Number(ASKS_FOR_GROUP[group]?.test(query.title) ?? false),
      isSideCode: Number(isSideCode(path)),
      isTranslation: Number(isTranslation(path)),
      isHeader: Number(/^(?:h|hh|hpp|pyi|pxd)$/.test(extensionOf(path)) || path.endsWith('.d.ts')),
      isFolderIndex: Number(!nameOf(path).startsWith(name)),
      isPresentation: Number(language === 'style' || language === 'markup'),
      length: logScale(corpus.content.lengths[file] ?? 0, 10_000),
      chunks: logScale((corpus.content.chunkEnds[file] ?? 0) - (corpus.content.firstChunks[file] ?? 0), 200),
      importers: logScale(corpus.graph.importers[file]?.length ?? 0, 200),
      imports: logScale(corpus.graph.imports[file]?.length ?? 0, 50),
    }
  }
}

/** What the ranking model sees of each candidate. */
export function fileFeatures(evidence: Evidence): FeatureTable {
  const { corpus, query, candidates } = evidence
  const columns: Columns = new Map()
  const context = {
    queryLength: logScale(query.terms.length, 200),
    historyLength: logScale(corpus.commitIds.length, 5000),
  }
  const activity = (file: number): Features => activityFeatures(evidence, file)
  for (const describe of [(): Features => context, placeFeatures(evidence), activity]) {
    const rows = candidates.map(describe)
    for (const name in rows[0])
      columns.set(
        name,
        rows.map((row) => row[name] ?? 0),
      )
  }
  addSignals(evidence, columns)
  const values = new Float32Array(candidates.length * columns.size)
  Array.from(columns.values()).forEach((column, index) => {
    column.forEach((value, row) => (values[row * columns.size + index] = value))
  })
  return { names: [...columns.keys()], values }
}
