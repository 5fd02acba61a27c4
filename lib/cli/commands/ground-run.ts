import { z } from 'zod'
import { errorMessage } from '@/lib/cli/launch-error'
import type { Located, RankedFile } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { parsed, placeFields, requestText, runBatch, type Output } from './batch'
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

export const requestLine = z.object(
  { ...placeFields, query: requestText('query') },
  'Each line must be an object with "id", "repo", "commit" and "query".',
)

/** Paths and commit subjects come from the repository, and must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ')

function describe({ commit, confidence, matches, files }: Answer, sharpen: readonly string[]): string {
  return [
    `${confidence} confidence: ${matches} ${matches === 1 ? 'match' : 'matches'} (marked *) at ${commit.slice(0, 12)}`,
    ...files.flatMap(({ path, score, relevant, reasons }) => [
      `${relevant ? '*' : ' '} ${score.toFixed(2)}  ${path}`,
      `        ${reasons.join('; ')}`,
    ]),
    ...(sharpen.length > 0 ? ['', 'To sharpen the request:', ...sharpen.map((advice) => `- ${advice}`)] : []),
  ]
    .map(printable)
    .join('\n')
}

/** Returns the exit code. */
export async function runGround(text: string, options: GroundOptions, output: Output): Promise<number> {
  const { repo, rev, batch, json = false } = options
  const answerer = makeAnswerer()
  try {
    if (batch !== undefined) {
      if (text !== '' || repo !== undefined || rev !== undefined)
        throw new Error('--batch takes each repository, commit and request from its file. Leave the others out.')
      return await runBatch(batch, { json, failureCode: 1 }, output, async (value) => {
        const { answer, sharpen } = await answerer(parsed(requestLine, value))
        return { json: answer, text: describe(answer, sharpen) }
      })
    }
    const query = parsed(requestText('query'), text)
    const { answer, sharpen } = await answerer({ repo: repo ?? '.', commit: rev ?? 'HEAD', query })
    output.print(json ? JSON.stringify(answer) : describe(answer, sharpen))
    return 0
  } catch (error) {
    output.complain(errorMessage(error))
    return 1
  }
}

export interface GroundOptions {
  repo?: string
  rev?: string
  batch?: string
  json?: boolean
}
