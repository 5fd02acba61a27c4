'use client'

import { useSelectedLayoutSegment } from 'next/navigation'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'

const TABS = [
  { page: 'workspace', label: 'Workspace' },
  { page: 'members', label: 'Members' },
  { page: 'repositories', label: 'Repositories' },
  { page: 'providers', label: 'Providers' },
  { page: 'tokens', label: 'Tokens' },
  { page: 'webhooks', label: 'Webhooks' },
  { page: 'account', label: 'Account' },
] as const

export function SettingsTabs(): ReactNode {
  const { slug } = useWorkspace()
  const current = useSelectedLayoutSegment()
  return (
    <nav aria-label="Settings" className="flex flex-wrap gap-x-5 border-b">
      {TABS.map(({ page, label }) => (
        <Link
          key={page}
          href={paths.settings(slug, page)}
          aria-current={page === current ? 'page' : undefined}
          className="-mb-px border-b-2 border-transparent py-2.5 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  )
}
