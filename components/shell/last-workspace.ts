export const LAST_WORKSPACE_COOKIE = 'groundplan-workspace'

const YEAR_SECONDS = 365 * 24 * 60 * 60

/** The start page opens the workspace that was used last. */
export function rememberWorkspace(slug: string): void {
  document.cookie = `${LAST_WORKSPACE_COOKIE}=${slug}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
