import type { Located, RankedFile } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { localSnapshots } from './local-snapshots'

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

export function makeAnswerer(): Answerer {
  const open = localSnapshots()
  return async ({ repo, commit, query }) => {
    const snapshot = await open(repo, commit)
    const { confidence, matches, files, sharpen } = snapshot.locate(query, LISTED_FILES)
    return { answer: { commit: snapshot.commit, confidence, matches, files: filledUp(snapshot, files) }, sharpen }
  }
}
