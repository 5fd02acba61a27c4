import { useState } from 'react'

/** The state of a form that sends a command. `send` answers with a refusal to show, or with null once it is accepted. */
export function useSubmit<Input = void>(
  send: (input: Input) => Promise<{ message: string } | null>,
  onAccepted: () => void,
): { submit: (input: Input) => Promise<void>; busy: boolean; error: string | null } {
  const [error, setError] = useState<string | null>(null)
  const [busy, setBusy] = useState(false)

  async function submit(input: Input): Promise<void> {
    setBusy(true)
    const refusal = await send(input)
    setBusy(false)
    if (refusal) setError(refusal.message)
    else onAccepted()
  }

  return { submit, busy, error }
}
