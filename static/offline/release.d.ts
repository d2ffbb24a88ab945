/** Set by the build: the release's folder, the paths of its files, and its index.html. */
declare const RELEASE: { folder: string; files: string[]; page: string };
