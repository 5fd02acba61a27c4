import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { errorMessage } from '@/lib/cli/launch-error'
import type { GroundOptions } from './ground'
import { type Answer, type Answerer, makeAnswerer } from './ground-answer'

export interface Output {
  print: (line: string) => void
  complain: (line: string) => void
}

const LONGEST_REQUEST = 50_000

const requestText = z
  .string('"query" must be the text of the request.')
  .max(LONGEST_REQUEST, 'The request is over the limit of 50,000 characters. Shorten it, then try again.')
  .regex(/[^\s\p{Cf}]/u, 'The request is empty. Describe the change in a few words.')

const batchLine = z.object(
  {
    repo: z.string('"repo" must be the folder of a repository.').min(1, '"repo" must not be empty.'),
    commit: z.string('"commit" must be a branch, tag or commit.').default('HEAD'),
    query: requestText,
  },
  'Each line must be an object with "id", "repo", "commit" and "query".',
)

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw new Error(result.error.issues.map(({ message }) => message).join(' '))
}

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

async function runBatch(file: string, json: boolean, answerer: Answerer, output: Output): Promise<number> {
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new Error(`${file} could not be read (${errorMessage(error)}). Check the path given to --batch.`)
  })
  let exitCode = 0
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue
    let id: unknown = null
    try {
      const value: unknown = JSON.parse(line.trim())
      if (typeof value === 'object' && value !== null && 'id' in value) id = value.id
      const { answer, sharpen } = await answerer(parsed(batchLine, value))
      output.print(json ? JSON.stringify({ id, ...answer }) : `${JSON.stringify(id)}: ${describe(answer, sharpen)}\n`)
    } catch (error) {
      const message = error instanceof SyntaxError ? 'This is not JSON. Write one object a line.' : errorMessage(error)
      if (json) output.print(JSON.stringify({ id, error: message }))
      output.complain(`Line ${index + 1}: ${message}`)
      exitCode = 1
    }
  }
  return exitCode
}

/** Returns the exit code. */
export async function runGround(text: string, options: GroundOptions, output: Output): Promise<number> {
  const { repo, rev, batch, json = false } = options
  const answerer = makeAnswerer()
  try {
    if (batch !== undefined) {
      if (text === '' && repo === undefined && rev === undefined) return await runBatch(batch, json, answerer, output)
      throw new Error('--batch takes each repository, commit and request from its file. Leave the others out.')
    }
    const query = parsed(requestText, text)
    const { answer, sharpen } = await answerer({ repo: repo ?? '.', commit: rev ?? 'HEAD', query })
    output.print(json ? JSON.stringify(answer) : describe(answer, sharpen))
    return 0
  } catch (error) {
    output.complain(errorMessage(error))
    return 1
  }
}
