import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { APICallError, generateText, Output, type LanguageModel } from 'ai'
import type { Model } from '@/lib/drafting/llm/model'
import type { Recipient } from '@/lib/engine/llm/request'
import { refuse, Refused } from '@/lib/engine/refusal'
import { guardedFetch } from './guarded-fetch'

export interface Connection extends Recipient {
  key: string | null
  internalHosts: readonly string[]
  timeLimitMs: number
}

/** Anthropic requires a limit. Other servers disagree on its name, and are left to their own. */
const ANTHROPIC_TOKENS = 16_000
/** How servers with no JSON Schema mode turn one down. */
const SCHEMA_REFUSED = new Set([400, 422, 500, 501])

/** Besides 402, providers say so under 400, 403 or 429, where only the body tells it from another fault. */
const OUT_OF_CREDIT =
  /credit.balance|insufficient.(quota|credits?|balance|funds)|spend(ing)?.limit|usage.limit|budget.(has been )?exceeded|billing_/i

function languageModel({ kind, address, model, key, internalHosts }: Connection): LanguageModel {
  const reach = { baseURL: address, fetch: guardedFetch(internalHosts) }
  // Given no key at all, the SDK would send the one in the operator's environment.
  if (kind === 'anthropic') return createAnthropic({ ...reach, apiKey: key ?? '' })(model)
  const apiKey = key ?? undefined
  return createOpenAICompatible({ ...reach, name: 'provider', apiKey, supportsStructuredOutputs: true })(model)
}

function statusOf(error: unknown): number {
  return (APICallError.isInstance(error) ? error.statusCode : undefined) ?? 0
}

function isOutOfCredit(error: unknown): boolean {
  if (!APICallError.isInstance(error) || statusOf(error) < 400) return false
  return error.statusCode === 402 || OUT_OF_CREDIT.test(error.responseBody ?? '')
}

/** Never the provider's own words, which can repeat the key. */
function explain(error: unknown): string {
  const status = statusOf(error)
  if (status === 0) return 'The provider could not be reached. Check that it is running, and its address.'
  if (status < 300) return 'The answer does not follow the provider’s protocol. Check its address and its kind.'
  if (isOutOfCredit(error)) {
    return `The account at the provider is out of credit, or at its spending limit (${status}). Add credit or raise the limit there.`
  }
  if (status === 401 || status === 403) return `The provider refused the key (${status}). An admin can replace it.`
  if (status === 404) return 'The provider knows no such model or address (404). An admin can correct them.'
  if (status === 429) return 'The provider is limiting requests (429). Try again later.'
  if (status >= 500) return `The provider failed (${status}). Try again later.`
  return `The provider refused the request (${status}). Check the model’s name, and that its context is large enough.`
}

export function providerModel(connection: Connection): Model {
  return async ({ instructions, material }, schema, stop) => {
    const limit = AbortSignal.timeout(connection.timeLimitMs)
    const ask = (output?: ReturnType<typeof Output.text>): Promise<{ text: string; finishReason: string }> =>
      generateText({
        model: languageModel(connection),
        system: instructions,
        prompt: material,
        output,
        maxOutputTokens: connection.kind === 'anthropic' ? ANTHROPIC_TOKENS : undefined,
        // Left to itself, the SDK gets JSON from some models by giving them a tool.
        providerOptions: { anthropic: { structuredOutputMode: 'outputFormat' } },
        maxRetries: 0,
        abortSignal: AbortSignal.any([stop, limit]),
      })
    try {
      const responseFormat = Promise.resolve({ type: 'json' as const, name: 'answer', schema })
      const { text, finishReason } = await ask({ ...Output.text(), responseFormat }).catch((error: unknown) => {
        if (SCHEMA_REFUSED.has(statusOf(error)) && !isOutOfCredit(error)) return ask()
        throw error
      })
      if (finishReason === 'length') refuse('too_large', 'The model ran out of room before it finished its answer.')
      if (finishReason === 'content-filter')
        refuse('unavailable', 'The model declined to answer, or the provider’s filter stopped it.')
      return text
    } catch (error) {
      stop.throwIfAborted()
      if (error instanceof Refused) throw error
      const seconds = Math.ceil(connection.timeLimitMs / 1000)
      refuse('unavailable', limit.aborted ? `The model did not answer within ${seconds} s.` : explain(error))
    }
  }
}
