'use client'

import { useReportPresence } from '@/lib/client/live/use-presence'

/** Shows this person to the others on a plan. It sits in the layout, so that changing views is not leaving. */
export function PresenceReporter({ workspace, planKey }: { workspace: string; planKey: string }): null {
  useReportPresence(workspace, planKey)
  return null
}
