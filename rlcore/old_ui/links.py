import streamlit as st


def link_to(page: str, label: str, settings: dict[str, str]) -> None:
    st.page_link(f"pages/{page}.py", label=label, query_params=settings)
