import { basename, dirname, sep } from "node:path";

const SECRET_NAME = new RegExp(
  [
    "^\\.env",
    "\\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|pgp|asc|tfvars)(\\.(txt|bak|old))?$",
    "^id_(rsa|dsa|ecdsa|ed25519)",
    "^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)$",
    "^(credentials|secrets?)(\\.(json|ya?ml|toml|ini))?$",
  ].join("|"),
  "i",
);
const SECRET_FOLDERS = new Set([".ssh", ".gnupg", ".aws", ".kube", ".docker", ".git"]);

/** By its name and place. A private key under any other name is caught as it is read. */
export const isSecretFile = (path: string): boolean =>
  SECRET_NAME.test(basename(path)) ||
  dirname(path)
    .split(sep)
    .some((folder) => SECRET_FOLDERS.has(folder.toLowerCase()));
