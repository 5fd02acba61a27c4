import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query'
import { useRef } from 'react'
import { toast } from 'sonner'
import { Refused, type Result } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { reachServer } from './reach-server'

export async function perform<Value>(action: () => Promise<Result<Value>>): Promise<Value> {
  const result = await reachServer(action)
  if (!result.ok) throw new Refused(result.refusal)
  return result.value
}

/**
 * A server action as a mutation. Its `error.message` is fit to show, and success refreshes what is on screen. The same
 * input again, before the answer, is the same request: a button shows that it is busy only a moment later.
 */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<Result<Value>>,
): UseMutationResult<Value, Refused, Input> {
  const client = useQueryClient()
  const underWay = useRef<{ input: Input; answer: Promise<Value> } | null>(null)
  return useMutation({
    mutationFn(input) {
      if (underWay.current && sameJson(underWay.current.input, input)) return underWay.current.answer
      const answer = perform(() => action(input)).finally(() => {
        if (underWay.current?.answer === answer) underWay.current = null
      })
      underWay.current = { input, answer }
      return answer
    },
    networkMode: 'always',
    onSuccess: () => client.invalidateQueries(),
  })
}

/** Options for `mutate`, where a control has no room of its own for a refusal. */
export const TOAST_ON_ERROR = { onError: ({ message }: Error): unknown => toast.error(message) }
