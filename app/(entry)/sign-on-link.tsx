import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button'
import { environment } from '@/lib/server/environment'

/** A link, as the page's policy lets no form lead to another site; to the public address, where the provider returns. */
export function SignOnLink({ next }: { next: string }): ReactNode {
  const { signOn, publicUrl } = environment()
  if (!signOn) return null
  return (
    <>
      <a href={`${publicUrl}/api/auth/sign-on?next=${encodeURIComponent(next)}`} className={buttonClass({}, 'w-full')}>
        <KeyRound aria-hidden className="size-3.5 shrink-0" />
        <span className="truncate">Continue with {signOn.name}</span>
      </a>
      <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
    </>
  )
}
