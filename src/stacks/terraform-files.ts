import { posix } from "node:path";

export const VAR_FILE = /\.tfvars(\.json)?$/;
/** Terraform loads these from the root without being told. */
export const AUTO_VAR_FILE = /(^|\/)(terraform|[^/]*\.auto)\.tfvars(\.json)?$/;
export const OVERRIDE_FILE = /(^|[/_])override\.[^/]*$/;
export const BACKEND_FILE = /\.tfbackend$/;

export function isTerraformFile(path: string): boolean {
  return (
    /\.(tf|tofu)(\.json)?$/.test(path) &&
    !posix.basename(path).startsWith(".") &&
    !/(^|\/)\.terraform\//.test(path)
  );
}

export function isTofuFile(path: string): boolean {
  return /\.tofu(\.json)?$/.test(path);
}

export function isValueFile(path: string): boolean {
  return VAR_FILE.test(path) || BACKEND_FILE.test(path);
}

export function isReadme(path: string): boolean {
  return /(^|\/)readme\.md$/i.test(path);
}
