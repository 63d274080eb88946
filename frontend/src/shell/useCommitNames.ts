import { createContext, useContext } from "react";
import { CommitNames } from "../format/commitNames";

export const CommitNamesContext = createContext(new CommitNames());

/** Of the project whose page this is. */
export const useCommitNames = () => useContext(CommitNamesContext);
