export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== 'nodejs') return
  const { logConsoleAsJson, watchRequests } = await import('@/lib/server/monitoring/watch-requests')
  const { drainWhenStopped } = await import('@/lib/server/core/stopping')
  watchRequests()
  drainWhenStopped()
  if (process.env.NODE_ENV === 'production') logConsoleAsJson()
}
