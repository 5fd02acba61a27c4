import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query'
import { toast } from 'sonner'
import { Refused, type Result } from '@/lib/engine/refusal'
import { reachServer } from './reach-server'

export async function perform<Value>(action: () => Promise<Result<Value>>): Promise<Value> {
  const result = await reachServer(action)
  if (!result.ok) throw new Refused(result.refusal)
  return result.value
}

/** A server action as a mutation. Its `error.message` is fit to show, and success refreshes what is on screen. */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<Result<Value>>,
): UseMutationResult<Value, Refused, Input> {
  const client = useQueryClient()
  return useMutation({
    mutationFn: (input) => perform(() => action(input)),
    networkMode: 'always',
    onSuccess: () => client.invalidateQueries(),
  })
}

/** Options for `mutate`, where a control has no room of its own for a refusal. */
export const TOAST_ON_ERROR = { onError: ({ message }: Error): unknown => toast.error(message) }
