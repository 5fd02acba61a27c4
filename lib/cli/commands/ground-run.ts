import { z } from 'zod'
import { errorMessage } from '@/lib/cli/launch-error'
import { parsed, placeFields, requestText, runBatch, type Output } from './batch'
import { makeAnswerer, type Answer } from './ground-answer'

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
