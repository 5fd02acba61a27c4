export const HOST_KINDS = ['github', 'gitlab', 'gitea'] as const
export type HostKind = (typeof HOST_KINDS)[number]

export const HOST_NAMES: Record<HostKind, string> = { github: 'GitHub', gitlab: 'GitLab', gitea: 'Gitea' }

/** Where Groundplan writes: nowhere, on the pull requests of plans, or also a passing status on all others. */
export const POSTINGS = ['off', 'plans', 'all'] as const
export type Posting = (typeof POSTINGS)[number]

export type Visibility = 'public' | 'internal' | 'private'

/** The name by which a branch rule requires the status. */
export const STATUS_NAME = 'groundplan'

export function audienceOf(kind: HostKind, visibility: Visibility): string {
  const host = HOST_NAMES[kind]
  return {
    public: `This repository is public, so anyone who can reach ${host} can read what is posted.`,
    internal: `Everyone who can sign in to your organization on ${host} can read what is posted.`,
    private: `This repository is private, so everyone who has access to it on ${host} can read what is posted.`,
  }[visibility]
}

/** What the token must allow, for the form that asks for one. */
export const TOKEN_ADVICE: Record<HostKind, string> = {
  github:
    'A fine-grained token for this repository that can read Issues, Pull requests, Commit statuses, Contents and Actions. To post, it must also write the first three.',
  gitlab: 'A project access token with the scope read_api. To post, it needs the scope api and the role Developer.',
  gitea: 'An access token that can read repository and issue. To post, it must write both.',
}
