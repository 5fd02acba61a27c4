import type { z } from 'zod'
import { LIMITS } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { formatCount } from '@/lib/text/wording'
import { shapeOf } from './answers'
import type { Model } from './model'

/** Each outermost balanced `{…}`. The tries are bounded, since the text may be all braces. */
function* objectsIn(text: string): Generator<string> {
  let start = text.indexOf('{')
  for (let tries = 0; start >= 0 && tries < 20; tries++) {
    let depth = 0
    let isQuoted = false
    let at = start
    do {
      const character = text[at++]
      if (character === '"') isQuoted = !isQuoted
      else if (isQuoted) at += Number(character === '\\')
      else depth += Number(character === '{') - Number(character === '}')
    } while (depth > 0 && at < text.length)
    if (depth === 0) yield text.slice(start, at)
    start = text.indexOf('{', depth === 0 ? at : start + 1)
  }
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json, (_key, value: unknown) => value ?? undefined)
  } catch {
    return undefined
  }
}

/** Finds the answer among the thinking, code fences and chatter that small models put round it. */
export function readAnswer<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> {
  const said = text.replace(/^\s*<think>[^]*?<\/think>/, '')
  if (new TextEncoder().encode(said).length > LIMITS.artifactBytes) {
    refuse('too_large', `The model’s answer was over ${formatCount(LIMITS.artifactBytes / 1000)} kB.`)
  }
  const results = [...objectsIn(said)].flatMap((json) => parsed(json) ?? []).map((value) => schema.safeParse(value))
  const result = results.find(({ success }) => success) ?? results[0]
  if (result?.success) return result.data
  const place = result?.error.issues[0]?.path.join('.')
  refuse('invalid', `The model’s answer was not in the form asked for${place ? ` (at ${place})` : ''}.`)
}

export async function askFor<Schema extends z.ZodType>(
  model: Model,
  prompt: Parameters<Model>[0],
  schema: Schema,
  signal: AbortSignal,
): Promise<z.output<Schema>> {
  return readAnswer(schema, await model(prompt, shapeOf(schema), signal))
}
