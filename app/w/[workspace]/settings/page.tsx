import { redirect } from 'next/navigation'
import { paths } from '@/lib/client/paths'

export default async function SettingsPage({ params }: { params: Promise<{ workspace: string }> }): Promise<never> {
  redirect(paths.settings((await params).workspace, 'workspace'))
}
