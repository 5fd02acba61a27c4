import { useState } from 'react'
import { useFromOutbox, useOutbox } from './outbox/use-outbox'

/**
 * Text in a form, kept in the outbox until it is sent. Setting it to '' forgets it. A key reads `kind:where`, and holds
 * the id of its plan if it has one. The kind `choice` is for a form's setting, which is kept but never listed.
 */
export function useKeptText(key: string): [string, (text: string) => void] {
  const { texts } = useOutbox()
  const text = useFromOutbox((outbox) => outbox.texts.all().get(key) ?? '', '')
  return [text, (typed) => (typed === '' ? texts.delete(key) : texts.set(key, typed))]
}

/** For a form that still shows its text after sending it. The third function says what was sent, and so is not unsent. */
export function useResendableText(key: string): [string, (text: string) => void, (sent: string) => void] {
  const { texts } = useOutbox()
  const [typed, setTyped] = useKeptText(key)
  const [sent, setSent] = useKeptText(`choice:${key}`)
  return [
    typed || sent,
    (text) => {
      setTyped(text)
      setSent('')
    },
    (text) => {
      if (texts.all().get(key) !== text) return
      setSent(text)
      setTyped('')
    },
  ]
}

/** Whether the text that is kept under this key is on its way. */
export function useIsSending(key: string): boolean {
  return useFromOutbox(
    ({ entries }) => [...entries.all().values()].some(({ keptAs, state }) => keptAs === key && state !== 'refused'),
    false,
  )
}

interface KeptFields<Fields> {
  values: Fields
  change: (typed: Partial<Fields>) => void
  forget: () => void
}

/** The same for a dialog of several fields, each of which starts from a given text. */
export function useKeptFields<Fields extends Record<string, string>>(key: string, given: Fields): KeptFields<Fields> {
  const { texts } = useOutbox()
  const names = Object.keys(given)
  const [values, setValues] = useState<Fields>(() => ({
    ...given,
    ...Object.fromEntries(names.map((name) => [name, texts.all().get(`${key}:${name}`) ?? given[name]])),
  }))
  return {
    values,
    change(typed) {
      setValues({ ...values, ...typed })
      for (const [name, text] of Object.entries<string | undefined>(typed)) {
        if (text) texts.set(`${key}:${name}`, text)
        else texts.delete(`${key}:${name}`)
      }
    },
    forget() {
      for (const name of names) texts.delete(`${key}:${name}`)
    },
  }
}
