import { createHash } from 'node:crypto'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Located, RankedFile, Snapshot } from '@/lib/repo/snapshot'

interface Question {
  repo: string
  commit: string
  query: string
}

export interface Answer extends Pick<Located, 'confidence' | 'matches' | 'files'> {
  commit: string
}

export type Answerer = (question: Question) => Promise<{ answer: Answer; sharpen: string[] }>

const LISTED_FILES = 10

function cacheFolder(): string {
  const { GROUNDPLAN_DATA_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (GROUNDPLAN_DATA_DIR) return join(GROUNDPLAN_DATA_DIR, 'ground')
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'groundplan', 'ground')
}

/** Where the request points at fewer than ten files, the likeliest of the others are those that change most. */
function filledUp(snapshot: Snapshot, found: readonly RankedFile[]): RankedFile[] {
  if (found.length >= LISTED_FILES) return [...found]
  const others = snapshot.files
    .filter(({ path, searchable }) => searchable && !found.some((file) => file.path === path))
    .map(({ path, group }) => ({ path, group, isSource: Number(group === 'source'), churn: snapshot.churn(path) }))
    .sort((a, b) => b.isSource - a.isSource || b.churn - a.churn)
    .slice(0, LISTED_FILES - found.length)
  const reasons = ['Shares nothing with the request']
  return [...found, ...others.map(({ path, group }) => ({ path, group, score: 0, relevant: false, reasons }))]
}

/** Answers questions one after another, keeping the last snapshot open for the next. */
export function makeAnswerer(): Answerer {
  let last: { key: string; snapshot: Snapshot } | undefined
  return async ({ repo, commit, query }) => {
    const gitDir = resolve(repo)
    const key = `${gitDir}\0${commit}`
    if (last?.key !== key) {
      const indexDir = join(cacheFolder(), createHash('sha256').update(gitDir).digest('hex').slice(0, 24))
      last = { key, snapshot: await openSnapshot({ gitDir, commit, indexDir }) }
    }
    const { snapshot } = last
    const { confidence, matches, files, sharpen } = snapshot.locate(query, LISTED_FILES)
    return { answer: { commit: snapshot.commit, confidence, matches, files: filledUp(snapshot, files) }, sharpen }
  }
}
