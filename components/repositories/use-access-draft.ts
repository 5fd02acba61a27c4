import { useMemo, useState } from 'react'
import { z } from 'zod'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { newAccessDraft, type AccessDraft } from './access-draft'

const keptSchema = z.object({
  location: z.string(),
  deployKey: z.object({ publicKey: z.string(), sealed: z.string() }).nullable(),
})

function restore(key: string): AccessDraft {
  try {
    return { ...newAccessDraft(), ...keptSchema.parse(JSON.parse(sessionStorage.getItem(key) ?? '')) }
  } catch {
    return newAccessDraft()
  }
}

/** A browser that refuses storage still has the draft until the page is left. */
function keep(key: string, { location, deployKey }: AccessDraft): void {
  const withoutCredential = location.replace(/(https?:\/\/).*@/i, '$1').replace(/:[^/@]*@/, '@')
  try {
    sessionStorage.setItem(key, JSON.stringify({ location: withoutCredential, deployKey }))
  } catch {
    return
  }
}

/** The address and the deploy key outlast a reload, or a visit to the host to add the key. Typed secrets are not stored. */
export function useAccessDraft(workspace: string): {
  draft: AccessDraft
  update: (change: Partial<AccessDraft>) => void
  forget: () => void
} {
  const key = `connect-repository:${workspace}`
  const isHydrated = useHydrated()
  const restored = useMemo(() => (isHydrated ? restore(key) : newAccessDraft()), [isHydrated, key])
  const [changes, setChanges] = useState<Partial<AccessDraft>>({})
  const draft = { ...restored, ...changes }
  return {
    draft,
    update(change) {
      setChanges((earlier) => ({ ...earlier, ...change }))
      keep(key, { ...draft, ...change })
    },
    forget: () => keep(key, newAccessDraft()),
  }
}
