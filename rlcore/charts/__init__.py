"""A tidy DataFrame in, an Altair chart out. There is no Streamlit here, so a notebook draws the same pictures."""
