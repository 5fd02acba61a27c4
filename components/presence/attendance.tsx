'use client'

import { useAttendance } from '@/lib/client/live/use-presence'

/** Shows this person to the others on a plan. It sits in the layout, so that changing views is not leaving. */
export function Attendance({ workspace, planKey }: { workspace: string; planKey: string }): null {
  useAttendance(workspace, planKey)
  return null
}
