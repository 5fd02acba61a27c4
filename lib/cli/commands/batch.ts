import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { errorMessage } from '@/lib/cli/launch-error'

export interface Output {
  print: (line: string) => void
  complain: (line: string) => void
}

export function terminal(): Output {
  // A reader such as `head` may stop listening early.
  process.stdout.on('error', () => process.exit())
  return {
    print: (line) => void process.stdout.write(`${line}\n`),
    complain: (line) => void process.stderr.write(`${line}\n`),
  }
}

/** What one line of a batch comes to. */
export interface Answered {
  json: object
  text: string
  exitCode?: number
}

const LONGEST_REQUEST = 50_000

/** `field` is its name in a batch. */
export const requestText = (field: string): z.ZodString =>
  z
    .string(`"${field}" must be the text of the request.`)
    .max(LONGEST_REQUEST, 'The request is over the limit of 50,000 characters. Shorten it, then try again.')
    .regex(/[^\s\p{Cf}]/u, 'The request is empty. Describe the change in a few words.')

/** The fields of a batch's line that say which code it is about. */
export const placeFields = {
  repo: z.string('"repo" must be the folder of a repository.').min(1, '"repo" must not be empty.'),
  commit: z.string('"commit" must be a branch, tag or commit.').default('HEAD'),
}

export function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw new Error(result.error.issues.map(({ message }) => message).join(' '))
}

/** Answers each line of a JSON Lines file, going on past those that fail. Returns the highest exit code. */
export async function runBatch(
  file: string,
  { json, failureCode }: { json: boolean; failureCode: number },
  output: Output,
  answer: (value: unknown) => Promise<Answered>,
): Promise<number> {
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
      const answered = await answer(value)
      output.print(json ? JSON.stringify({ id, ...answered.json }) : `${JSON.stringify(id)}: ${answered.text}\n`)
      exitCode = Math.max(exitCode, answered.exitCode ?? 0)
    } catch (error) {
      const message = error instanceof SyntaxError ? 'This is not JSON. Write one object a line.' : errorMessage(error)
      if (json) output.print(JSON.stringify({ id, error: message }))
      output.complain(`Line ${index + 1}: ${message}`)
      exitCode = Math.max(exitCode, failureCode)
    }
  }
  return exitCode
}
