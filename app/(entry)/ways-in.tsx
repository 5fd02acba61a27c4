import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { signOnPath } from '@/components/accounts/return-path'
import { buttonClass } from '@/components/ui/button'
import { environment } from '@/lib/server/core/environment'

/** The ways in that are turned on: the provider, and `children`, which take a password. */
export function WaysIn({ next, children }: { next: string; children: ReactNode }): ReactNode {
  const { signOn, passwordsOn, publicUrl } = environment()
  if (!signOn) return children
  return (
    <>
      {/* A link, as the page's policy lets no form lead to another site; to the address where the provider returns. */}
      <a
        href={publicUrl + signOnPath(next)}
        className={buttonClass(passwordsOn ? {} : { variant: 'primary' }, 'w-full')}
      >
        <KeyRound aria-hidden className="size-3.5 shrink-0" />
        <span className="truncate">Continue with {signOn.name}</span>
      </a>
      {passwordsOn && (
        <>
          <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
            or
          </p>
          {children}
        </>
      )}
    </>
  )
}
