import { expect, test } from 'vitest'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { makeRemote } from '@/lib/repo/remote/testing/make-remote'
import { explainDenial, explainRefusal } from './explain-refusal'

const remote = makeRemote('https://git.test/shop.git', { credential: { type: 'token', username: '', token: 'secret' } })
const BY_HOOK = '[remote rejected] (pre-receive hook declined)'

test.each([
  ['Gitea', 'error: branch b is protected from unverified commit 976cabd', 'the signing key'],
  ['Gitea', 'error: Not allowed to push to protected branch b', 'groundplan/* branches'],
  ['Gitea', 'error: User permission denied for writing.', 'Give its token write access'],
  ['GitHub', '- Commits must have verified signatures.', 'the signing key'],
  ['GitHub', 'error: GH007: Your push would publish a private email address.', 'set the committer'],
  ['GitLab', 'GitLab: Commit must be signed with a GPG key', 'the signing key'],
  ['GitLab', "GitLab: You cannot push commits for 'a@b'. The committer email must be verified.", 'set the committer'],
])('%s’s “%s” is quoted, with advice', (_host, words, advice) => {
  const { message } = explainRefusal(BY_HOOK, 'b', `remote: ${words}\nerror: failed to push some refs\n`, remote)
  expect(message).toContain(`“${words.replace('error: ', '')}”`)
  expect(message).toContain(advice)
})

test('Azure DevOps gives its reason on the branch’s line, after its progress', () => {
  const reason = "VS403702: The push was rejected because one or more commits contain author email 'a@b'"
  const { message } = explainRefusal(`[remote rejected] (${reason})`, 'b', 'remote: Storing packfile... done\n', remote)
  expect(message).toContain(`“${reason}” It checks who commits.`)
})

test.each([
  ['ERROR: The key you are authenticating with has been marked as read only.', 'Groundplan may not push'],
  ["remote: TF401027: You need the Git 'GenericContribute' permission", 'Groundplan may not push'],
  ['ERROR: This repository was archived so it is read-only.', 'refused the push: “This repository was archived'],
  ['remote: Your plan has run out of storage.', 'refused the push: “Your plan has run out of storage.”'],
])('a push that ends with “%s” is not told as a failure to read', (stderr, expected) => {
  const failure = new RemoteError('unknown', 'git could not read the repository')
  expect(
    explainDenial(failure, `${stderr}\nfatal: Could not read from remote repository.\n`, remote).message,
  ).toContain(expected)
})
