"""lexspan inside spaCy, LangChain and LlamaIndex."""
