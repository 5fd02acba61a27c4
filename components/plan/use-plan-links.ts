import { Download, History, ScrollText, type LucideIcon } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { historyLink } from '@/components/history/history-link'
import { paths } from '@/lib/client/paths'
import { usePlan } from './plan-context'

interface PlanLink {
  id: 'download' | 'history' | 'audit'
  label: string
  icon: LucideIcon
  run: () => void
}

/** What any reader of a plan can do, from its menu or the palette. */
export function usePlanLinks(): PlanLink[] {
  const { plan, workspace } = usePlan()
  const router = useRouter()
  const download = (): void =>
    Object.assign(document.createElement('a'), { href: `/api/plans/${plan.id}/files`, download: '' }).click()
  return [
    { id: 'download', label: 'Download the files', icon: Download, run: download },
    {
      id: 'history',
      label: 'Compare revisions',
      icon: History,
      run: () => router.push(historyLink(workspace, plan.key)),
    },
    {
      id: 'audit',
      label: 'Show in the audit log',
      icon: ScrollText,
      run: () => router.push(`${paths.audit(workspace)}?plan=${plan.key}`),
    },
  ]
}
